// Saving each label as it is given, telling other tabs, and not losing one when storage fails.
import { notify, withdraw } from "./notices.js";
import { attempt, download, request } from "./requests.js";
import * as store from "./store.js";
import { unsaved } from "./stored-inputs.js";

const FILE = "labelled-plan.csv";
let failing = false;

/** The first label of a plan comes with the plan, and fixes it. */
export function saveLabel(label, plan) {
  unsaved["row-labels"].set(label.row, label);
  if (plan) {
    unsaved.plans.set(plan.id, plan);
    navigator.storage?.persist?.();
  }
  store.tell("label", label);
  flush();
}

export function onLabelElsewhere(listener, signal) {
  store.elsewhere.addEventListener("label", ({ detail }) => listener(detail), { signal });
}

/** Stores labels that Python has put under new keys, in the place of those of version 1 that are `replaced`. */
export const keep = ({ labels, plans, replaced }) => store.write({ "row-labels": labels, plans }, { labels: replaced });

/** Each save also tries again for the records that failed before. */
async function flush() {
  const waiting = Object.entries(unsaved).map(([name, records]) => [name, [...records]]);
  try {
    await store.write(Object.fromEntries(waiting.map(([name, own]) => [name, own.map(([, record]) => record)])));
  } catch {
    if (!failing) warn();
    failing = true;
    return;
  }
  for (const [name, own] of waiting) {
    for (const [key, record] of own) if (unsaved[name].get(key) === record) unsaved[name].delete(key);
  }
  failing = false;
  withdraw("labels");
}

function warn() {
  const message =
    "Your labels are not being saved: this browser's storage is full or blocked. They last until this page closes.";
  notify("labels", message, {
    "Download them": () =>
      attempt(async () =>
        download(FILE, (await request("download", { name: FILE }, { about: { view: "label" } })).text),
      ),
    "Try again": flush,
  });
}

addEventListener("beforeunload", (event) => {
  if (unsaved["row-labels"].size) event.preventDefault();
});
