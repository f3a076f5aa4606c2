// Bringing the result up to date. Only the latest request's reply is ever shown.
import { status } from "./engine.js";
import { parsed } from "./parsing.js";
import { attempt, request } from "./requests.js";
import { revised } from "./revise.js";
import { route } from "./router.js";
import { keep } from "./saved-labels.js";
import { canUndo, settings, showsExample } from "./scope.js";
import { fillFolds, markStale, openFolds, released, show, stage } from "./stage.js";

const SCRIPTS = {
  label: () => import("./label.js"),
  rows: () => import("./rows.js"),
  tracker: () => import("./tracker.js"),
};

const prebuilt = stage.innerHTML;
let latest = 0;
let shownView = "gap";
let unmount;

let arrived = Promise.resolve();

/** Resolves once the changes asked for so far are made, and their result is on show. */
export async function upToDate() {
  for (let seen = []; seen[0] !== revised() || seen[1] !== arrived; ) {
    seen = [revised(), arrived];
    await Promise.all(seen);
  }
}

export function refresh() {
  let arrive;
  arrived = new Promise((resolve) => (arrive = resolve));
  return attempt(async () => {
    const turn = ++latest;
    const isLatest = () => turn === latest;
    const { view, page } = route();
    stage.dispatchEvent(new Event("outdated"));
    if (page) return present(view, page.innerHTML);
    // What is asked of the rows is no setting, so their script makes the requests.
    if (view === "rows") return present(view, '<div data-script="rows"></div>', isLatest);
    if (view === "gap" && showsExample(view) && !Object.keys(settings()).length) return present(view, prebuilt);
    if (view !== shownView || !status.ready) present(view, "");
    markStale();
    await revised();
    try {
      const can_undo = canUndo();
      const brief = await request("show", { can_undo, unfolded: openFolds() }, { wanted: isLatest });
      if (brief?.keep) await keep(brief.keep).catch(() => {}); // they still count, and the next visit tries again
      const result = isLatest() && (await parsed(brief.html));
      await released();
      if (isLatest()) await present(view, result, isLatest);
      arrive(); // no click waits for the folds
      if (!isLatest() || !stage.querySelector("[data-empty], [data-searching]")) return;
      await new Promise((resolve) => setTimeout(resolve, 50)); // the answer is painted first
      const full = await request("show", { can_undo }, { wanted: isLatest, inBackground: true });
      const folds = isLatest() && (await parsed(full.html));
      if (isLatest()) fillFolds(folds);
      if (stage.querySelector("[data-searching]")) await (await import("./phrases.js")).searchPhrases(isLatest);
    } catch (error) {
      if (!isLatest()) return;
      if (stage.hasAttribute("aria-busy")) present(view, ""); // an answer stays, though its folds did not come
      throw error;
    }
  }).finally(arrive);
}

/** A result may name a script of its own with data-script. Its `mount` may return what undoes it. */
async function present(view, result, isLatest) {
  unmount?.();
  unmount = undefined;
  show(result, { again: view === shownView });
  shownView = view;
  const scripted = stage.querySelector("[data-script]");
  if (!scripted) return;
  const { mount } = await SCRIPTS[scripted.dataset.script]();
  if (isLatest() && scripted.isConnected) unmount = mount(scripted);
}
