onmessage = async ({ data: { argument } }) => {
  try {
    const site = new URL("site/", location).href;
    const manifest = await (await fetch(`${site}manifest.json`)).json();
    const { boot, loadExtra } = await import(`${site}${manifest.shell}runtime.js`);
    const pyodide = await boot(manifest, site);
    await loadExtra(pyodide, manifest, site, "views");
    pyodide.runPython(await (await fetch("lab.py")).text());
    postMessage({ result: pyodide.globals.get("measure")(argument) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
