// Runs before the page's own scripts. Pastes `text`, or chooses it `asFile`, as soon as the page can take it, and sets
// `answered` to a promise of the milliseconds from navigation until the four counts are `counts`.
function pasteOnArrival({ text, counts, asFile }) {
  const find = (name) => document.querySelector(`[data-testid="${name}"]`);
  const shown = () => [..."abcd"].map((cell) => find(`cell-${cell}`)?.textContent.replace(/\D/g, ""));

  window.answered = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`No answer: the page shows ${shown()}, not ${counts}`)), 60_000);
    new MutationObserver(() => {
      if (String(shown()) === String(counts)) resolve(performance.now());
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });

  addEventListener("DOMContentLoaded", () => {
    const clipboardData = new DataTransfer();
    if (asFile) {
      clipboardData.items.add(new File([text], "table.csv"));
      const chooser = Object.assign(document.getElementById("files"), { files: clipboardData.files });
      return chooser.dispatchEvent(new Event("change", { bubbles: true }));
    }
    clipboardData.setData("text/plain", text);
    const box = find("table-input");
    if (box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))) {
      box.value = text; // what the browser does with a paste that the page leaves to it
      box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true }));
    }
  });
}
