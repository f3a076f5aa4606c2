// The search for phrases, which starts once the rest of a result is on show and lets other requests in between.
import { announce } from "./notices.js";
import { parsed } from "./parsing.js";
import { request } from "./requests.js";
import { stage } from "./stage.js";

/** Runs the search that the result waits for, then redraws the parts that are marked with data-later. */
export async function searchPhrases(wanted) {
  const step = { name: "search_phrases", parameters: {} };
  for (let done; !done;) {
    const reply = await request("action", step, { wanted, inBackground: true });
    if (!wanted()) return;
    ({ done } = reply.value);
    const bar = stage.querySelector("[data-searching] progress");
    if (bar && !done) Object.assign(bar, { value: reply.value.progress }).parentElement.hidden = false;
  }
  const reply = await request("show", {}, { wanted, inBackground: true });
  const full = wanted() && (await parsed(reply.html));
  if (!wanted()) return;
  for (const part of stage.querySelectorAll("[data-later]")) {
    const found = full.querySelector(`[data-later="${part.dataset.later}"]`);
    if (found && !found.isEqualNode(part)) part.replaceWith(found);
  }
  const sentence = stage.querySelector('[data-later="sentence"]')?.textContent.trim();
  if (sentence) announce(sentence);
}
