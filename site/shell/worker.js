// Runs Python. It holds nothing that the page cannot send again.
import { boot, withExtras } from "./runtime.js";

const LONGEST_TEXT = 1e6;
const REPORT_MS = 250;

let started;
let nextReport = 0;

/** Each report has the page paint its bar, which takes time from the loading. */
function reportLoading(progress) {
  if (progress < 1 && performance.now() < nextReport) return;
  nextReport = performance.now() + REPORT_MS;
  postMessage({ progress });
}

/** Resolves to a function that calls one of `judge_gap.bridge`. */
async function start({ manifest, baseUrl }) {
  const pyodide = await boot(manifest, baseUrl, reportLoading);
  // Modules are never garbage, so no collection need look at them, now or later.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const bridge = pyodide.pyimport("judge_gap.bridge");
  pyodide.pyimport("judge_gap.views.gap");
  gc.freeze();
  gc.enable();
  bridge.report_to((doing, share) => postMessage({ work: { doing, share } }));
  return (name, ...given) => withExtras(pyodide, manifest, baseUrl, () => bridge[name](...given));
}

const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

async function answer({ request, held, add, decode }) {
  const call = await started;
  if (decode) return JSON.parse(await call("decode_file", await bytesOf(decode)));
  if (!request) return {};
  await call("keep_only", JSON.stringify(held));
  for (const { id, name, text, file, size, encoding = "", store, value } of add) {
    if (store) await call("add_stored", id, store, JSON.stringify(value));
    else if (text === undefined) await call("add_file", id, name, file && (await bytesOf(file)), size, encoding);
    else await call("add_text", id, name, text);
  }
  const reply = JSON.parse(await call("handle", JSON.stringify(request)));
  // Copying a large download to the page would hold that up. A Blob is only handed over.
  return reply.text?.length > LONGEST_TEXT ? { text: new Blob([reply.text]) } : reply;
}

onmessage = async ({ data }) => {
  if (data.manifest) return (started = start(data)).catch(() => {}); // the first request reports a failure
  try {
    postMessage({ id: data.id, reply: await answer(data) });
  } catch (error) {
    postMessage({ id: data.id, failure: String(error.message ?? error) });
  }
};
