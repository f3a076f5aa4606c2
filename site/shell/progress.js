// What Python is doing, and how far it has come. Work that ends soon shows nothing.
import { status } from "./engine.js";
import { announce } from "./notices.js";

const QUIET_MS = 500;
/** A request that follows this soon goes on with the work before it, so the bar stays. */
const LINGER_MS = 150;

const panel = document.getElementById("working");
const [words, bar] = ["span", "progress"].map((name) => panel.querySelector(name));
let showing, hiding;

function draw() {
  const { doing = "Working", share } = status.work ?? {};
  words.textContent = doing;
  if (typeof share === "number") bar.value = share;
  else bar.removeAttribute("value");
}

function show() {
  draw();
  panel.hidden = false;
  announce(`${words.textContent}…`); // once, since every step would drown out the answer
}

status.addEventListener("work", () => {
  if (!status.work) {
    clearTimeout(showing);
    showing = undefined;
    hiding = setTimeout(() => (panel.hidden = true), LINGER_MS);
  } else if (panel.hidden) showing ??= setTimeout(show, QUIET_MS);
  else {
    clearTimeout(hiding);
    if (status.work.doing) draw();
  }
});
