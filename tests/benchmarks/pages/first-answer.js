// Starts the shipped runtime with the variables in `env`, and times it up to the answer for a `table`.
const SHOW = { operation: "show", about: { view: "gap", sources: ["paste"] }, details: { unfolded: [] } };

onmessage = async ({ data: { env, table } }) => {
  try {
    const site = new URL("site/", location).href;
    const manifest = await (await fetch(`${site}manifest.json`)).json();
    const { boot, importBridge } = await import(`${site}${manifest.shell}runtime.js`);
    const start = performance.now();
    const bridge = importBridge(await boot(manifest, site, undefined, env));
    bridge.add_text("paste", "table", new TextEncoder().encode(table));
    bridge.handle(JSON.stringify(SHOW));
    postMessage({ result: performance.now() - start });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
