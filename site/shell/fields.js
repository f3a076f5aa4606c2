// Changing a setting from a control. A typed value is tried first, and a bad one gets its message beside it.
import { Refusal } from "./engine.js";
import { request } from "./requests.js";
import { inTurn, revise, revised } from "./revise.js";
import { route } from "./router.js";
import { settings, update } from "./scope.js";
import { merged, updateFrom, valueOf } from "./settings.js";
import { counterpart, stage } from "./stage.js";

// Pressing on a control sends the field that was being typed in. A bad value there holds the click back.
let sent; // since the last press: { isRefused }
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (sent = undefined), { capture: true });

/** Resolves to whether the press that is under way sent a bad value. */
export async function sentBadValue() {
  const own = sent;
  if (own) await revised();
  return Boolean(own?.isRefused);
}

async function followOnceChecked(event) {
  const anchor = event.target.closest("a");
  if (!sent || !anchor?.hash || !event.isTrusted || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (!(await sentBadValue())) anchor.click();
}
addEventListener("click", followOnceChecked, { capture: true });

function complain(typedIn, message, own) {
  own.isRefused = true;
  const field = counterpart(typedIn);
  if (!field) throw new Refusal(message);
  const note = Object.assign(document.createElement("span"), { className: "bad-value", textContent: message });
  note.setAttribute("role", "alert");
  field.value = typedIn.value;
  field.setAttribute("aria-invalid", "true");
  field.closest("label").after(note);
}

stage.addEventListener("change", ({ target }) => {
  const group = target.closest(".controls");
  const isTyped = target.type === "text";
  const own = isTyped && group ? (sent = {}) : {};
  for (const note of group?.querySelectorAll(".bad-value") ?? []) note.remove();
  for (const field of group?.querySelectorAll("[aria-invalid]") ?? []) field.removeAttribute("aria-invalid");
  if (target.dataset.revise) {
    const revision = { ...JSON.parse(target.dataset.revise), value: valueOf(target) ?? "" };
    return revise(revision, isTyped ? (message) => complain(target, message, own) : undefined);
  }
  const { view } = route();
  inTurn(async () => {
    const before = settings(view);
    const asked = group && updateFrom(target, before);
    if (!asked) return;
    const { fault } = isTyped ? await request("check", { typed: merged(before, asked) }, { about: { view } }) : {};
    if (fault) complain(target, fault, own);
    else if (settings(view) === before) update(asked, view); // or else another table has come meanwhile
  });
});
