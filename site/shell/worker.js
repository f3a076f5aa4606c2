// Runs Python. It holds nothing that the page cannot send again.
import { boot, loadExtras } from "./runtime.js";

const LONGEST_TEXT = 1e6;

let started;

async function start({ manifest, baseUrl }) {
  const pyodide = await boot(manifest, baseUrl, (progress) => postMessage({ progress }));
  const bridge = pyodide.pyimport("judge_gap.bridge");
  bridge.report_to((doing, share) => postMessage({ work: { doing, share } }));
  pyodide.pyimport("gc").freeze(); // modules are never garbage, so later collections can skip them
  async function bytesOf(file) {
    await loadExtras(pyodide, manifest, baseUrl);
    return new Uint8Array(await file.arrayBuffer());
  }
  return { bridge, bytesOf };
}

async function answer({ request, held, add, decode }) {
  const { bridge, bytesOf } = await started;
  if (decode) return JSON.parse(bridge.decode_file(await bytesOf(decode)));
  if (!request) return {};
  bridge.keep_only(JSON.stringify(held));
  for (const { id, name, text, file, size, encoding = "", store, value } of add) {
    if (store) bridge.add_stored(id, store, JSON.stringify(value));
    else if (text === undefined) bridge.add_file(id, name, file && (await bytesOf(file)), size, encoding);
    else bridge.add_text(id, name, text);
  }
  const reply = JSON.parse(bridge.handle(JSON.stringify(request)));
  // Copying a large download to the page would hold that up. A Blob is only handed over.
  return reply.text?.length > LONGEST_TEXT ? { text: new Blob([reply.text]) } : reply;
}

onmessage = async ({ data }) => {
  if (data.manifest) started = start(data);
  try {
    postMessage({ id: data.id, reply: await answer(data) });
  } catch (error) {
    postMessage({ id: data.id, failure: String(error.message ?? error) });
  }
};
