"""The shell's modules, joined into one file for each script that a browser starts with."""

from pathlib import Path

from pack.cache import SITE, Files, cached, read_files
from pack.parts import npm_package
from pack.tools import node_program, run

SHELL = SITE / "shell"
#: `runtime.js` is within the worker too. Alone, it starts the shipped Python for tests and benchmarks.
ENTRIES = ("main.js", "worker.js", "runtime.js")
NO_MODULES = ("early.js", "service-worker.js")
BUNDLE = """const [esbuild, outdir, ...entryPoints] = process.argv.slice(1);
require(esbuild).buildSync({ entryPoints, outdir, bundle: true, format: "esm", charset: "utf8" });"""


def shell() -> Files:
    """The shell as it is served. A request for each module would delay the first answer."""
    files, esbuild = read_files(SHELL), npm_package("esbuild")
    modules = {
        name: files.pop(name) for name in list(files) if name.endswith(".js") and name not in NO_MODULES
    }

    def join(folder: Path) -> None:
        run(node_program("node"), "--eval", BUNDLE, esbuild, folder, *ENTRIES, cwd=SHELL)

    inputs = modules | read_files(esbuild, "package.json") | {"options": repr((BUNDLE, ENTRIES)).encode()}
    return files | read_files(cached("scripts", inputs, join))
