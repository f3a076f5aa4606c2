// HTML to elements, a piece at a time. A wide table's result is megabytes, which would hold up keys and clicks.

const PIECE = 60_000;

/** Unlike a timer, a message is not put off in a tab that is out of sight. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** Resolves to an element outside the page, whose children are the HTML's. Short HTML takes no further task. */
export async function parsed(html) {
  const apart = document.implementation.createHTMLDocument();
  apart.open();
  apart.write("<!doctype html><body>");
  for (let at = 0; at < html.length; at += PIECE) {
    apart.write(html.slice(at, at + PIECE));
    if (html.length > PIECE) await nextTask();
  }
  apart.close();
  return apart.body;
}
