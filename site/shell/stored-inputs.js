// The labels and plans that go with a request. Each has an id, under which a worker is sent it only once.
import * as store from "./store.js";

/** Records that could not be saved, by store and key. They still count while this page is open. */
export const unsaved = { "row-labels": new Map(), plans: new Map() };
export const forgetUnsaved = () => Object.values(unsaved).forEach((records) => records.clear());

let labels = {};
let lastId = 0;

/** All labels as one input, which is the same until one of them changes. */
async function currentLabels() {
  const waiting = [...unsaved["row-labels"].values()];
  const state = JSON.stringify([store.revision("labels"), store.revision("row-labels"), waiting]);
  if (labels.state === state) return labels.input;
  const read = await Promise.all(["labels", "row-labels"].map((name) => store.all(name).catch(() => {})));
  const input = { id: `labels ${++lastId}`, store: "labels", value: [...read.flatMap((each) => each ?? []), ...waiting] };
  labels = { state: read.every(Boolean) && state, input }; // a store that failed is tried again
  return input;
}

/** A plan never changes, and may have 200,000 rows, so it is read from the store only once. */
const plans = new Map();

async function currentPlans() {
  const waiting = new Map(unsaved.plans);
  const ids = new Set([...(await store.current(store.keys, "plans").catch(() => [])), ...waiting.keys()]);
  for (const id of plans.keys()) if (!ids.has(id)) plans.delete(id);
  for (const id of ids) {
    const value = !plans.has(id) && (waiting.get(id) ?? (await store.get("plans", id).catch(() => {})));
    if (value) plans.set(id, { id: `plan ${id}`, store: "plans", value });
  }
  return [...plans.values()];
}

/** Each is { id, store, value }. */
export const storedInputs = async () => (await Promise.all([currentLabels(), currentPlans()])).flat();
