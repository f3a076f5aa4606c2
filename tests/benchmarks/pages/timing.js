// Runs before the page's own scripts. `timed(action)` gives the milliseconds until the result is laid out.
window.longestTask = 0;
new PerformanceObserver((tasks) => {
  window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
}).observe({ type: "longtask" });

window.timed = (action) =>
  new Promise((resolve) => {
    const result = document.getElementById("result");
    const watcher = new MutationObserver(() => {
      if (result.hasAttribute("aria-busy") || !result.childElementCount) return;
      watcher.disconnect();
      result.getBoundingClientRect();
      resolve([performance.now() - began, result.querySelector("[data-testid=error]")?.textContent]);
    });
    watcher.observe(result, { childList: true });
    const began = performance.now();
    action();
  });

// The text is handed over beforehand, as it would already be on the clipboard.
window.copy = (text) => (window.clipboardData = new DataTransfer()).setData("text/plain", text);
window.paste = () =>
  timed(() => {
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.getElementById("table").dispatchEvent(event);
  });
window.pasteOnceLoaded = (text) => {
  copy(text);
  const main = import(document.querySelector("script[src$='main.js']").src);
  window.pasted = main.then(({ firstStart }) => firstStart).then(paste);
};
window.go = (view) => timed(() => (location.hash = `/${view}`));
window.choose = (selector, value) =>
  timed(() => {
    const control = document.querySelector(selector);
    control.add(new Option(value, value, false, true)); // its choices come only once its fold is open
    control.closest("details").open = true;
    control.dispatchEvent(new Event("change", { bubbles: true }));
  });
// The benchmark picks the file, so the clock starts when the page hears of it.
window.awaitFile = () => {
  window.opened = new Promise((resolve) => {
    addEventListener("change", () => resolve(timed(() => {})), { capture: true, once: true });
  });
};
