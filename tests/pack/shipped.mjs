// Boots a built site's runtime under Node, with its own runtime.js, and runs a Python script in it.
// Usage: node shipped.mjs SITE_FOLDER WORK_FOLDER SCRIPT ENVIRONMENT_AS_JSON
// The script works in WORK_FOLDER, may `await js.loadExtra(NAME)`, and ends on its exit status, if it has one.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [site, work, script, env] = process.argv.slice(2);
const baseUrl = pathToFileURL(`${site}/`).href;
const manifest = JSON.parse(readFileSync(new URL("manifest.json", baseUrl)));

globalThis.require = createRequire(import.meta.url); // or Pyodide would look for its npm dependencies
globalThis.fetch = async (url) => new Response(readFileSync(new URL(url)));

try {
  // As a data URL, since Node before 20.19 takes a .js file for CommonJS.
  const source = readFileSync(new URL(`${manifest.shell}runtime.js`, baseUrl), "base64");
  const { boot, loadExtra } = await import(`data:text/javascript;base64,${source}`);
  const pyodide = await boot(manifest, baseUrl, undefined, JSON.parse(env));
  globalThis.loadExtra = (name) => loadExtra(pyodide, manifest, baseUrl, name);
  pyodide.mountNodeFS("/job", work);
  pyodide.FS.chdir("/job");
  process.exitCode = await pyodide.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
