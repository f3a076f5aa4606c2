// The page's side of the worker: numbered requests, one at a time, and a fresh worker after any failure.

export const manifest = JSON.parse(document.getElementById("manifest").textContent);
/** Sends "progress" while Python loads, then "ready". Sends "work" as a request begins, and as it gets on. */
export const status = Object.assign(new EventTarget(), { progress: 0, ready: false });

/** Python said no, and why. Unlike other errors, trying again will not help. */
export class Refusal extends Error {}

const PAUSE_MS = 50;

let worker, known, current, fetchingViews;
let queue = Promise.resolve();
let lastId = 0;

function start() {
  const started = window.firstWorker ?? window.startWorker(); // see early.js
  delete window.firstWorker;
  ({ worker } = started);
  known = new Set();
  started.broken.then((reason) => worker === started.worker && fail(reason));
  worker.onmessage = ({ data }) => {
    if ("progress" in data) report("progress", { progress: data.progress });
    else if ("work" in data) report("work", data);
    else if (data.id !== current?.id) return;
    else if ("failure" in data) fail(data.failure);
    else current.resolve(data.reply);
  };
  report("progress", { progress: 0, ready: false });
  return post({}).then(() => report("ready", { ready: true }));
}

function report(event, change) {
  Object.assign(status, change).dispatchEvent(new Event(event));
}

function fail(reason) {
  worker?.terminate();
  worker = undefined;
  console.error(reason);
  // Of a Python traceback, only the line that names the error.
  const cause = (reason.match(/^\w*Error\b.*/gm)?.at(-1) ?? reason).trim();
  current?.reject(new Error(status.ready ? `The analysis stopped: ${cause}` : `Python could not be loaded: ${cause}`));
  report("progress", { progress: 0, ready: false });
}

function post(message) {
  return new Promise((resolve, reject) => {
    current = { id: ++lastId, resolve, reject };
    worker.postMessage({ id: current.id, ...message });
  });
}

/** Runs `task` once the worker is free, starting one if need be. */
function enqueue(task) {
  const turn = queue.then(async () => {
    if (!worker) await start();
    const reply = await task();
    if (reply?.refusal) throw new Refusal(reply.refusal);
    return reply;
  });
  queue = turn.catch(() => {});
  return turn;
}

/**
 * Asks Python. `inputs` are all the tables, labels and plans that the page holds; each is sent to a worker only once.
 * A request that is no longer `wanted` when its turn comes is dropped, and resolves to undefined.
 */
export function ask(request, inputs, wanted = () => true) {
  return enqueue(() => {
    if (!wanted()) return undefined;
    const held = inputs.map(({ id }) => id);
    const used = [...request.about.sources, ...(request.about.stored ?? [])];
    const add = inputs.filter(({ id }) => used.includes(id) && !known.has(id));
    known = new Set([...held.filter((id) => known.has(id)), ...used]);
    report("work", { work: {} });
    return post({ request, held, add });
  });
}

async function idle() {
  for (let last; last !== queue;) {
    last = queue;
    await queue;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/**
 * For work that nobody asked for: brings the other views' code into the browser's cache.
 * The worker would fetch it itself, but the user's next request would have to wait behind that download.
 */
export function fetchViews() {
  fetchingViews ??= fetch(manifest.extras.views.path).then((response) => response.blob());
  fetchingViews.catch(() => (fetchingViews = undefined));
  return fetchingViews;
}

/** Has Python try out each view while it has nothing else to do. A request waits for one view at most. */
export async function rehearse(views) {
  await idle();
  await fetchViews();
  for (const view of views) {
    await idle();
    if (!status.ready) return;
    const request = { operation: "rehearse", about: { view, sources: [] }, details: {} };
    await enqueue(() => post({ request, held: [...known], add: [] }));
  }
}

export async function decode(file) {
  return (await enqueue(() => post({ decode: file }))).text;
}

/** Settles once Python has first loaded, or failed to. */
export const firstStart = enqueue(() => {});
firstStart.catch(() => {});
