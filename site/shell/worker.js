// Runs Python. It holds nothing that the page cannot send again.
import { boot, importBridge, withExtras } from "./runtime.js";

const LONGEST_TEXT = 1e6;
const LONG_FIELDS = ["text", "content"];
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
  const bridge = importBridge(pyodide);
  bridge.report_to((doing, share) => postMessage({ work: { doing, share } }));
  return (name, ...given) => withExtras(pyodide, manifest, baseUrl, () => bridge[name](...given));
}

const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());
/** Pyodide converts a string slowly, through a copy four times its size. Half an emoji would not survive as UTF-8. */
const forPython = (text) => (text.isWellFormed() ? new TextEncoder().encode(text) : text);

/** Copying a large download or plan to the page, or to its store, would hold that up. A Blob is only handed over. */
const longAsBlob = (key, value) => (LONG_FIELDS.includes(key) && value?.length > LONGEST_TEXT ? new Blob([value]) : value);
const withText = async (plan) => (plan.content instanceof Blob ? { ...plan, content: await plan.content.text() } : plan);

async function answer({ request, held, add, decode }) {
  const call = await started;
  if (decode) return JSON.parse(await call("decode_file", await bytesOf(decode)));
  if (!request) return {};
  await call("keep_only", JSON.stringify(held));
  for (const { id, name, text, file, size, encoding = "", store, value } of add) {
    if (store) await call("add_stored", id, store, JSON.stringify(await withText(value)));
    else if (text === undefined) await call("add_file", id, name, file && (await bytesOf(file)), size, encoding);
    else await call("add_text", id, name, forPython(text));
  }
  return JSON.parse(await call("handle", JSON.stringify(request)), longAsBlob);
}

onmessage = async ({ data }) => {
  if (data.manifest) return (started = start(data)).catch(() => {}); // the first request reports a failure
  try {
    postMessage({ id: data.id, reply: await answer(data) });
  } catch (error) {
    postMessage({ id: data.id, failure: String(error.message ?? error) });
  }
};
