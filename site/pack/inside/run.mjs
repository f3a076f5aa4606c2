// Runs a Python script in stock Pyodide, working in a folder of this machine.
// Usage: node run.mjs PYODIDE_FOLDER WORK_FOLDER SCRIPT [STDLIB_ZIP]
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, work, script, stdLibURL] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));

try {
  // Pyodide would guess its folder from a stack trace, which fails on a name with parentheses.
  // A fixed hash seed makes the same sources give the same bytes.
  const pyodide = await loadPyodide({ indexURL: folder, stdLibURL, env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/job", work);
  pyodide.FS.chdir("/job");
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message); // Node's own report would quote a megabyte of minified source
  process.exit(1);
}
