// Wires the page together: addresses, clicks in a result, and the loading bar.
import { firstStart, rehearse, status } from "./engine.js";
import { sentBadValue } from "./fields.js";
import { draw, takeText } from "./intake.js";
import "./navigation.js";
import { announce, notify, withdraw } from "./notices.js";
import { eraseEverything, keepOffline } from "./offline.js";
import { drawRecent } from "./recent.js";
import { refresh, upToDate } from "./refresh.js";
import { attempt, download, readAhead, request } from "./requests.js";
import { revise } from "./revise.js";
import { route, showAddress, stayWithLink } from "./router.js";
import { keep } from "./saved-labels.js";
import { settings, undoSetting, update } from "./scope.js";
import "./share.js";
import { counterpart, markStale, show, stage } from "./stage.js";
import { elsewhere } from "./store.js";
import { forgetUnsaved } from "./stored-inputs.js";
import { change, changes, forget, restore, work } from "./work.js";

export { firstStart }; // the benchmark pastes at that moment

const REHEARSED = ["gap", "taxonomy", "rows", "plan", "estimate", "agreement", "calibration", "position", "compare", "lint", "scores", "systems", "gap"];
const ERASE = "Erase your tables, settings, rubric, labels, reviews and tracker log from this browser? This cannot be undone.";
const AT_ONCE = ["erase", "useExample"]; // they need no result, and so no Python

async function erase() {
  forgetUnsaved();
  await forget();
  await eraseEverything();
  if (route().view === "tracker") refresh();
  notify("erased", "Everything that this site stored is erased.", { Dismiss: () => withdraw("erased") });
}

const CLICKS = {
  rows: (count) => attempt(async () => (await import("./rows-trail.js")).openRows(count)),
  set: (control) => update(JSON.parse(control.dataset.set), control.hash?.match(/\w+/)[0]),
  revise: (button) => revise(JSON.parse(button.dataset.revise)),
  download: ({ dataset: { download: name } }) =>
    attempt(async () => download(name, (await request("download", { name })).text)),
  copy: (button) =>
    attempt(async () => {
      const source = document.getElementById(button.dataset.copy);
      await navigator.clipboard.writeText(source.value ?? source.textContent);
      button.textContent = "Copied";
      announce("Copied");
    }),
  takeLabels: () => attempt(async () => keep(await request("offered_labels")).then(refresh)),
  undoSetting,
  print: () => print(),
  logRun: () => attempt(async () => (await import("./tracker.js")).logRun()),
  erase: () => confirm(ERASE) && attempt(erase),
  useExample: () =>
    attempt(async () => {
      const example = await request("example_inputs");
      if (example.rubric && !work.rubric.trim()) change({ rubric: example.rubric });
      takeText(example.table, { ...example.settings, ...settings() });
    }),
};

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button, a");
  const kind = control && Object.keys(CLICKS).find((name) => name in control.dataset);
  if (control?.hash && !("leavesLink" in control.dataset)) stayWithLink(control);
  if (kind) obey(kind, control);
});

/** A click waits for the request before it, and then goes to the same control in the new result. */
async function obey(kind, clicked) {
  if (AT_ONCE.includes(kind) || clicked.hash) return CLICKS[kind](clicked);
  const { view } = route();
  const isInResult = stage.contains(clicked);
  if (await sentBadValue()) return;
  await upToDate();
  const control = isInResult ? view === route().view && counterpart(clicked) : clicked;
  if (control) CLICKS[kind](control);
  else notify("failure", `The result changed, and no longer has “${clicked.textContent.trim()}”.`);
}

document.getElementById("skip").onclick = () => stage.focus();

function showLoading() {
  const bar = document.getElementById("loading");
  bar.hidden = status.ready || !status.progress;
  bar.querySelector("progress").value = status.progress;
}
status.addEventListener("progress", showLoading);
status.addEventListener("ready", showLoading);

function navigate() {
  const address = route();
  showAddress(address);
  const shown = refresh(); // a reference page is on show at once
  document.getElementById(address.section)?.scrollIntoView();
  return shown;
}

addEventListener("hashchange", () => {
  scrollTo(0, 0);
  navigate();
  if (!route().section) (route().page ? stage : document.getElementById("title")).focus({ preventScroll: true });
});
changes.addEventListener("change", refresh);
changes.addEventListener("change", ({ detail }) => detail.sources && withdraw("tracker")); // it was about another run

elsewhere.addEventListener("erasing", forgetUnsaved);
elsewhere.addEventListener("erased", refresh);
elsewhere.addEventListener("runs", () => route().view === "tracker" && refresh());
// The labelling desk takes in other tabs' labels by itself, and a link has none.
for (const name of ["row-labels", "reviews"]) {
  elsewhere.addEventListener(name, () => route().view !== "label" && route().link === undefined && refresh());
}

// The built page shows the gap's example, which must not pass for a link's result or a saved table's.
const { view, link } = route();
if (view !== "gap" || link !== undefined) show("");
markStale();
showAddress(route());
await restore();
draw();
navigate();
drawRecent();
readAhead();
firstStart.then(
  () =>
    rehearse(REHEARSED)
      .finally(keepOffline)
      .catch(() => {}),
  // A failed download is reported even while the example is on show. Asking again starts a new worker.
  () => attempt(() => request("example_inputs", {}, { about: { view: "gap" } })),
);
