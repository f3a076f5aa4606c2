// What Python is doing, and how far it has come, while the user waits for it. A short wait shows nothing.
import { status } from "./engine.js";
import { announce } from "./notices.js";

const QUIET_MS = 500;
/** A wait that follows this soon goes on from the one before it, so the bar stays. */
const LINGER_MS = 150;

const panel = document.getElementById("working");
const [words, bar] = ["span", "progress"].map((name) => panel.querySelector(name));
let waits = 0;
let wasWaiting = false;
let timer;

/** The same reply, with the progress on show until it comes. */
export async function withProgress(reply) {
  waits++;
  update();
  try {
    return await reply;
  } finally {
    waits--;
    update();
  }
}

function update() {
  const isWaiting = waits > 0 && status.ready; // until then, the bar for loading is on show
  if (isWaiting === wasWaiting) return;
  wasWaiting = isWaiting;
  clearTimeout(timer);
  if (isWaiting && panel.hidden) timer = setTimeout(show, QUIET_MS);
  if (!isWaiting && !panel.hidden) timer = setTimeout(() => (panel.hidden = true), LINGER_MS);
}

function show() {
  panel.hidden = false;
  draw();
  announce(`${words.textContent}…`); // once, since every step would drown out the answer
}

function draw() {
  if (panel.hidden) return;
  const { doing = "Working", share } = status.work ?? {};
  if (words.textContent !== doing) words.textContent = doing;
  if (typeof share === "number") bar.value = share;
  else bar.removeAttribute("value");
}

status.addEventListener("ready", update);
status.addEventListener("work", () => wasWaiting && draw());
