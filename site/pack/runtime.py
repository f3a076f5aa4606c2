"""The files that `shell/runtime.js` loads: the core before the first answer, the extras on demand."""

import io
import json
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pack import library
from pack.cache import Files, cached, read_files, under
from pack.parts import PYTHON_VERSION, npm_package
from pack.product import module_name
from pack.wasm import dumps, run_script, to_bytecode

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ZSTD_LEVEL = 19
PYODIDE_FILES = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
STDLIB = f"/lib/python{PYTHON_VERSION.replace('.', '')}.zip"
SITE_PACKAGES = f"/lib/python{PYTHON_VERSION}/site-packages"

#: The extras that read files: our module, and the library that comes whole with it.
FOR_FILES = {
    "text": ("judge_gap.files", "chardet"),
    "workbooks": ("judge_gap.inputs.archives", "python_calamine"),
}

# Python needs these before it can run the importer that serves all the others.
FIRST_IMPORTS = ("encodings/__init__.pyc", "encodings/aliases.pyc", "encodings/utf_8.pyc")

# Loaded from C, by name or only on an error, so that no import statement of ours leads to them.
RARE_IMPORTS = (
    "encodings.ascii",
    "encodings.cp437",  # for the names in a zip
    "encodings.latin_1",
    "encodings.utf_8_sig",
    "jinja2.debug",
    "numpy._core._exceptions",
    "numpy.ma",
)


@dataclass(frozen=True)
class Part:
    """A file of the runtime. Those of one folder are hashed, and so cached by browsers, together."""

    folder: str
    name: str
    content: bytes


@dataclass(frozen=True)
class Runtime:
    core: dict[str, Part]
    extras: dict[str, Part]
    lock_info: dict[str, str]  # the head of Pyodide's lock file; none of its packages is served


class Bundle(NamedTuple):
    """Files by their path in the runtime, and the results of `judge_gap/precompiled.py` for them."""

    files: Files
    precompiled: object = ({}, {})


def build_runtime(product: Files) -> Runtime:
    """The runtime that holds these sources, split by what is needed when."""
    stdlib = under(STDLIB, library.standard_library())
    with_stand_ins = stdlib | under(STDLIB, library.put_off())
    packages = under(SITE_PACKAGES, library.packages() | to_bytecode(product, signatures=False))
    extras = _trace(with_stand_ins, packages, product)
    start, first = extras.pop("start"), extras.pop("first answer")
    extension = f"{SITE_PACKAGES}/{library.NUMPY_EXTENSION}"
    compiled_core = Bundle({extension: first.files.pop(extension)})

    shipped = {path: file for each in (start, first, *extras.values()) for path, file in each.files.items()}
    extras["rest"] = Bundle({path: file for path, file in stdlib.items() if shipped.get(path) != file})
    index = {path: name for name, each in reversed(extras.items()) for path in each.files}

    pyodide = read_files(npm_package("pyodide"), "pyodide.*")
    core = {key: Part("pyodide", name, pyodide[name]) for key, name in PYODIDE_FILES.items()} | {
        "stdlib": Part("stdlib", "stdlib.zip", _stdlib_zip(start, index)),
        "extension": _part("extension", compiled_core),
        "packages": _part("packages", first),
    }
    lock = json.loads((npm_package("pyodide") / "pyodide-lock.json").read_bytes())
    return Runtime(core, {name: _part(name, each) for name, each in extras.items()}, lock["info"])


def _trace(stdlib: Files, packages: Files, product: Files) -> dict[str, Bundle]:
    """What Pyodide's start, the first answer, the other views and each kind of file add, in that order."""
    sources = {module_name(name): source for name, source in product.items() if name.endswith(".py")}
    plan = (packages, sources, FOR_FILES, RARE_IMPORTS)
    stages = run_script("tracer", plan, stdlib=_stdlib_zip(Bundle(stdlib), index={}))
    files, bundles = stdlib | packages, {}
    for name, (paths, precompiled) in stages.items():
        folders = tuple(f"{SITE_PACKAGES}/{each}/" for each in FOR_FILES.get(name, ()))
        wanted = sorted(path for path in files if path in paths or path.startswith(folders))
        bundles[name] = Bundle({path: files[path] for path in wanted}, precompiled)
    return bundles


def _stdlib_zip(stdlib: Bundle, index: dict[str, str]) -> bytes:
    files = stdlib.files.copy()
    members = {name: files.pop(f"{STDLIB}/{name}") for name in FIRST_IMPORTS} | library.start_up()
    members |= {"stdlib.bundle": _packed((files, stdlib.precompiled)), "extras.index": _packed(index)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            entry = zipfile.ZipInfo(name)  # undated and uncompressed
            entry.create_system = 0  # the same bytes from every system
            archive.writestr(entry, content)
    return buffer.getvalue()


def _part(name: str, bundle: Bundle) -> Part:
    return Part(name, f"{name}.bundle", _packed(tuple(bundle)))


def _packed(value: object) -> bytes:
    """Compressed here, since hosts may not. Pyodide has zstd built in, and it beats gzip by a quarter."""
    content = dumps(value)

    def compress(folder: Path) -> None:
        (folder / "packed").write_bytes(zstd.compress(content, ZSTD_LEVEL))

    return (cached("zstd", {str(ZSTD_LEVEL): content}, compress) / "packed").read_bytes()
