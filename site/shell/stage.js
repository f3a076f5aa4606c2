// Where a result is shown. Showing the same view again keeps the focus and the open folds.
import { announce } from "./notices.js";

export const stage = document.getElementById("result");
const FOCUSABLE = "button, select, input, summary, a";

/** Elements by a name that another rendering will give their counterparts. */
function named(selector, root = stage) {
  const seen = new Map();
  return [...root.querySelectorAll(selector)].map((element) => {
    const { fold, revise, setting, key, sort, rows } = element.dataset;
    const own = fold ?? revise ?? setting ?? sort ?? rows ?? (element.matches("summary") ? "" : element.textContent);
    const within = element.parentElement?.closest("details")?.dataset.fold;
    const name = [within, element.tagName, own, key].join();
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [`${name},${seen.get(name)}`, element];
  });
}

export const openFolds = () => [...stage.querySelectorAll("details[open]")].map(({ dataset }) => dataset.fold);

/** Gives the folds that were left empty their contents, from a parsed rendering in full. */
export function fillFolds(full) {
  const counterparts = new Map(named("details", full));
  for (const [name, fold] of named("details")) {
    if (!fold.hasAttribute("data-empty") || !counterparts.has(name)) continue;
    fold.append(...[...counterparts.get(name).childNodes].slice(1));
    fold.removeAttribute("data-empty");
  }
  stage.querySelector("[data-late][data-empty]")?.replaceWith(...full.querySelectorAll("[data-late]"));
  fillChoices();
}

const LISTS_IN_A_FRAME = 20;
let filling;

/** A long list of choices comes once, in a template, and is copied to the lists that are in sight. */
function fillChoices() {
  const lists = [...stage.querySelectorAll("details[open] select[data-choices]")];
  cancelAnimationFrame(filling);
  if (lists.length > LISTS_IN_A_FRAME) filling = requestAnimationFrame(fillChoices);
  for (const list of lists.slice(0, LISTS_IN_A_FRAME)) {
    const [present] = list.options;
    list.append(document.getElementById(list.dataset.choices).content.cloneNode(true));
    if (list.querySelector(`optgroup [value="${present.value}"]`)) present.remove();
    list.value = present.value;
    delete list.dataset.choices;
  }
}
stage.addEventListener("toggle", fillChoices, { capture: true });

/** The control that stands for one of an earlier rendering: it does the same, or sets the same. */
export function counterpart(control) {
  if (control.isConnected) return control;
  const does = ({ tagName, dataset, labels }) => JSON.stringify([tagName, dataset, labels?.[0]?.textContent]);
  return [...stage.querySelectorAll(control.tagName)].find((other) => does(other) === does(control));
}

// A control that is replaced while it is pressed gets no click.
let pressed;
stage.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("button, a, summary, input")) return;
  pressed = new Promise((resolve) => {
    const over = new AbortController();
    const release = () => (over.abort(), setTimeout(resolve));
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, release, over);
  });
});
export const released = () => pressed;

let unsent; // the field that has been typed in since its last change
stage.addEventListener("input", ({ target }) => (unsent = target));
stage.addEventListener("change", () => (unsent = undefined));
// A field that leaves the page sends a change, though its value is half typed.
stage.addEventListener("change", (event) => redrawing && event.stopImmediatePropagation(), { capture: true });
let redrawing = false;

/** Gives a new field what was being typed in the old one, and its caret. */
function carryOver(field, { value, isUnsent, selection }) {
  if (field.type !== "text") return;
  if (isUnsent) {
    field.value = value;
    unsent = field;
    // The browser sends no change for a value that a script has set.
    const send = () => !redrawing && unsent === field && field.dispatchEvent(new Event("change", { bubbles: true }));
    field.addEventListener("blur", send);
    field.addEventListener("keyup", ({ key }) => key === "Enter" && send());
  }
  const wasAllSelected = !isUnsent && selection[0] === 0 && selection[1] === value.length;
  field.setSelectionRange(...(wasAllSelected ? [0, field.value.length] : selection));
}

// These outlast a rendering that lacks them, such as a question between two results.
const folds = new Map();

/** `result` is HTML, or what `parsed` has made of it. */
export function show(result, { again = false } = {}) {
  if (!again) folds.clear();
  else for (const [name, fold] of named("details")) folds.set(name, fold.open);
  const { value, selectionStart, selectionEnd, type } = document.activeElement;
  const typing = { value, isUnsent: unsent === document.activeElement, selection: [selectionStart, selectionEnd] };
  const hadFocus = stage.contains(document.activeElement) && document.activeElement !== stage;
  const focused = hadFocus && named(FOCUSABLE).find(([, element]) => element === document.activeElement)?.[0];
  redrawing = true;
  if (typeof result === "string") stage.innerHTML = result;
  else stage.replaceChildren(...result.childNodes);
  redrawing = false;
  stage.removeAttribute("aria-busy");
  if (folds.size) for (const [name, fold] of named("details")) fold.open = folds.get(name) ?? fold.open;
  fillChoices();
  if (hadFocus) (new Map(named(FOCUSABLE)).get(focused) ?? stage).focus({ preventScroll: true });
  if (hadFocus && type === "text") carryOver(document.activeElement, typing);
  announce(stage.querySelector(".answer")?.textContent ?? "");
}

/** The result on show is no longer current. */
export function markStale() {
  stage.setAttribute("aria-busy", "true");
}

// Paper cannot be clicked, so it gets the working too.
let foldedOnScreen = [];
addEventListener("beforeprint", () => {
  foldedOnScreen = [...stage.querySelectorAll("details:not([open])")];
  for (const fold of foldedOnScreen) fold.open = true;
});
addEventListener("afterprint", () => foldedOnScreen.forEach((fold) => (fold.open = false)));
