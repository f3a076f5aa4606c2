// Marks the views that have something to say about the table. It asks only once the result is on show.
import { fetchViews, firstStart, status } from "./engine.js";
import { upToDate } from "./refresh.js";
import { request } from "./requests.js";
import { route } from "./router.js";
import { settings, showsExample } from "./scope.js";
import { stage } from "./stage.js";
import { elsewhere, here } from "./store.js";
import { currentIds, work } from "./work.js";

const PAUSE_MS = 120; // the result's folds go first
const nameOf = ({ hash }) => hash.match(/\w+/)[0];
// The tracker is about other tables too.
const anchors = [...document.querySelectorAll("nav a[data-question]")].filter((each) => nameOf(each) !== "tracker");

let latest = 0;
let marked; // the inputs that the marks stand for

/** `idle` says why each view has nothing to say. Without it, no view is marked either way. */
function draw(idle) {
  for (const anchor of anchors) {
    const why = idle?.[nameOf(anchor)];
    anchor.dataset.applies = idle ? !why : "";
    anchor.title = why ? `Nothing for this table. ${why}` : anchor.dataset.question;
  }
  document.getElementById("legend").hidden = !idle;
}

async function mark() {
  const turn = ++latest;
  const wanted = () => turn === latest;
  if (showsExample("gap")) return draw((marked = undefined));
  await Promise.allSettled([firstStart, upToDate()]);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (!(await fetchViews().catch(() => {}))) return draw((marked = undefined));
  const inputs = JSON.stringify([route().link, currentIds(), work.counts, settings("gap"), !work.rubric.trim()]);
  if (!wanted() || inputs === marked || !status.ready) return;
  const idle = {};
  for (let names = anchors.map(nameOf); names.length; names = names.filter((name) => !(name in idle))) {
    const options = { about: { view: "gap" }, wanted, inBackground: true };
    const reply = await request("navigation", { names }, options).catch(() => {});
    if (!wanted()) return;
    // The result itself says why a table cannot be read, or that Python failed.
    if (!reply) return draw((marked = undefined));
    Object.assign(idle, reply.idle);
  }
  marked = inputs;
  draw(idle);
}

/** Labels are no part of those inputs, and they can only give an idle view something to say. */
function labelsChanged() {
  if (anchors.find((each) => nameOf(each) === "estimate").dataset.applies === "true") return;
  marked = undefined;
  mark();
}

stage.addEventListener("outdated", mark);
for (const source of [here, elsewhere]) source.addEventListener("row-labels", labelsChanged);
