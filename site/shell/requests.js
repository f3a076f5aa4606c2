// Asking Python about the view on show.
import { ask, Refusal } from "./engine.js";
import { notify, withdraw } from "./notices.js";
import { withProgress } from "./progress.js";
import { route } from "./router.js";
import { settings, showsExample } from "./scope.js";
import * as store from "./store.js";
import { storedInputs } from "./stored-inputs.js";
import { changes, work } from "./work.js";

/** Reviews that could not be saved, by row, count while this page is open. One that was taken back is undefined. */
export const unsavedReviews = new Map();
changes.addEventListener("forget", () => unsavedReviews.clear());

async function reviews() {
  const unsaved = [...unsavedReviews];
  const stored = (await store.current(store.all, "reviews").catch(() => [])).map((each) => [each.row, each]);
  return JSON.stringify([...new Map([...stored, ...unsaved]).values()].filter(Boolean));
}

/** Reads the store now, so that a first request need not wait for it behind the saving of its table. */
export const readAhead = () => Promise.all([storedInputs(), reviews()]);

/**
 * Sends an operation of `judge_gap.bridge`. `about` has the fields of `judge_gap.serving.request.Request`.
 * Nobody waits for one that is `inBackground`, so it shows no progress.
 */
export async function request(operation, details = {}, { about: given = {}, wanted, inBackground } = {}) {
  const { view, link } = { ...route(), ...given };
  const { rubric, counts } = work;
  // To the worker, a file under another encoding is another table.
  const { encoding = "" } = work.settings;
  const sources = work.sources.map((each) => (each.file ? { ...each, id: each.id + encoding, encoding } : each));
  const about = { view, link, example: showsExample(view), sources: [], settings: settings(view) };
  const stored = link === undefined ? await storedInputs() : [];
  if (link === undefined) {
    about.rubric = rubric;
    if (counts.length) about.settings = { ...about.settings, counts };
    else if (view !== "tracker") about.sources = sources.map(({ id }) => id);
    about.stored = stored.map(({ id }) => id);
    if (operation === "rows" || ["gap", "report"].includes(view)) about.reviews = await reviews();
    if (view === "tracker") about.runs = JSON.stringify(await store.all("runs"));
  }
  const reply = ask({ operation, about, details }, [...sources, ...stored], wanted);
  return inBackground ? reply : withProgress(reply);
}

/** Runs something that the user asked for, and says so if it fails. */
export async function attempt(task) {
  withdraw("failure");
  try {
    await task();
  } catch (error) {
    if (error instanceof Refusal) notify("failure", error.message);
    else
      notify("failure", `${error.message.replace(/\.$/, "")}. Nothing is lost.`, { "Try again": () => attempt(task) });
  }
}

/** Calls one of the view's `actions` in Python. */
export async function act(name, parameters = {}, options = {}) {
  return (await request("action", { name, parameters }, options)).value;
}

/** Saves a file. Its `text` may be a Blob, as a long one from the worker is. */
export function download(name, text) {
  const mark = name.endsWith(".csv") ? "\ufeff" : ""; // without it, Excel assumes an older encoding
  const href = URL.createObjectURL(new Blob([mark, text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
