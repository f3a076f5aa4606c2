// Starts the Python that site/pack builds. The manifest says where each of its files is.

const PATIENCE_MS = 60_000;

/**
 * Resolves to Pyodide, with all that a first answer imports. Rejects if a download fails.
 * `env` holds Python's environment variables.
 */
export async function boot(manifest, baseUrl, onProgress = () => {}, env = {}) {
  const { loader, glue, wasm, stdlib, extension, packages } = manifest.core;
  const downloads = new Downloads(baseUrl, [wasm, stdlib, extension, packages], onProgress);

  async function startPython() {
    const compiled = WebAssembly.compileStreaming(downloads.stream(wasm).then(asWasm));
    compiled.catch((cause) => downloads.fail(wasm, cause));
    const answers = new Map([
      [downloads.url(wasm), new Response()],
      [downloads.url(stdlib), downloads.stream(stdlib)],
    ]);
    // Pyodide would import the glue itself, but one round trip later.
    const [{ loadPyodide }] = await Promise.all([loader, glue].map((file) => import(downloads.url(file))));
    const options = {
      indexURL: forPyodide(new URL(".", downloads.url(loader))),
      stdLibURL: forPyodide(new URL(downloads.url(stdlib))),
      lockFileContents: { info: manifest.lockInfo, packages: {} },
      env,
    };
    return loadWith(answers, compiled, () => downloads.unlessFailed(loadPyodide(options)));
  }

  const [pyodide, ...bundles] = await downloads.finish([
    startPython(),
    downloads.bytes(extension),
    downloads.bytes(packages),
  ]);
  for (const bundle of bundles) mount(pyodide, bundle);
  return pyodide;
}

/** Gives `judge_gap.bridge`, with the gap imported too, since nearly every first request is for it. */
export function importBridge(pyodide) {
  // Modules are never garbage, so no collection need look at them, now or later.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  pyodide.pyimport("numpy");
  pyodide.pyimport("warm_up").text(); // by now the browser has done with optimising the interpreter
  const bridge = pyodide.pyimport("judge_gap.bridge");
  pyodide.pyimport("judge_gap.views.gap");
  gc.freeze();
  gc.enable();
  return bridge;
}

/** Adds one of the manifest's extra bundles. After a failure, call it again. */
export async function loadExtra(pyodide, manifest, baseUrl, name) {
  const file = manifest.extras[name];
  const downloads = new Downloads(baseUrl, [file]);
  mount(pyodide, ...(await downloads.finish([downloads.bytes(file)])));
}

/** What `call` returns. If its Python imports from an extra bundle, that is fetched and `call` starts again. */
export async function withExtras(pyodide, manifest, baseUrl, call) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (error.type !== "NotFetched") throw error;
      await loadExtra(pyodide, manifest, baseUrl, error.message.match(/(\w+)\s*$/)[1]);
    }
  }
}

/** See site/pack/embedded/sitecustomize.py. */
function mount(pyodide, bundle) {
  pyodide.FS.writeFile("/tmp/bundle", bundle, { canOwn: true });
  pyodide.pyimport("sitecustomize").mount_file("/tmp/bundle");
}

/**
 * Pyodide shows no progress, starts to compile late, and waits for ever if a file fails to arrive or to compile.
 * So while it loads, answer its fetches, and give it the interpreter that is being `compiled`.
 */
async function loadWith(answers, compiled, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = (url, options) => answers.get(String(url)) ?? fetch(url, options);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  try {
    return await load();
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** Under Node, Pyodide takes a path. */
function forPyodide(url) {
  return url.protocol === "file:" ? decodeURIComponent(url.pathname) : url.href;
}

/** Browsers compile only what is labelled as WebAssembly, which not every host does. */
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const labelled = response.headers.get("Content-Type") === headers["Content-Type"];
  return labelled ? response : new Response(response.body, { headers });
}

/** Files fetched together: one measure of progress, and the first failure or long silence ends them all. */
class Downloads {
  #received = 0;
  #transfers = [];
  #aborter = new AbortController();
  #failure = new Promise((_, reject) => {
    this.#aborter.signal.addEventListener("abort", () => reject(this.#aborter.signal.reason));
  });
  #timer;

  constructor(baseUrl, files, onProgress = () => {}) {
    const total = files.reduce((sum, file) => sum + file.bytes, 0);
    this.url = (file) => new URL(file.path, baseUrl).href;
    this.report = () => onProgress(Math.min(this.#received / total, 1));
    this.#keepWaiting();
  }

  /** The response, to read as it arrives. If the download fails this never settles, and `finish` rejects. */
  stream(file) {
    return new Promise((resolve) => {
      this.#transfers.push(this.#download(file, resolve).catch((cause) => this.fail(file, cause)));
    });
  }

  fail(file, cause) {
    this.#aborter.abort(new Error(`Could not load ${file.path}: ${cause.message}`, { cause }));
  }

  async bytes(file) {
    return new Uint8Array(await (await this.stream(file)).arrayBuffer());
  }

  unlessFailed(promise) {
    return Promise.race([this.#failure, promise]);
  }

  async finish(tasks) {
    try {
      const [results] = await this.unlessFailed(Promise.all([Promise.all(tasks), ...this.#transfers]));
      return results;
    } catch (error) {
      this.#aborter.abort(error);
      throw this.#aborter.signal.reason; // the first failure, which may have caused this one
    } finally {
      clearTimeout(this.#timer);
      this.#timer = null;
    }
  }

  async #download(file, onResponse) {
    const response = await fetch(this.url(file), { signal: this.#aborter.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const reader = response.clone().body.getReader();
    onResponse(response);
    let length = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      length += chunk.value.length;
      this.#received += chunk.value.length;
      this.#keepWaiting();
      this.report();
    }
    if (length !== file.bytes) throw new Error(`${length} bytes came, not ${file.bytes}`);
  }

  #keepWaiting() {
    if (this.#timer === null) return;
    clearTimeout(this.#timer);
    const giveUp = () => this.#aborter.abort(new Error("Loading made no progress for a minute"));
    this.#timer = setTimeout(giveUp, PATIENCE_MS);
  }
}
