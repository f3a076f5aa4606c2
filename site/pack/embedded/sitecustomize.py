"""Import bytecode straight from bundles in memory. Python runs this module as it starts.

A bundle holds files by path, and the `precompiled` results for them, marshalled and compressed. zipimport
would do, but it reads and unmarshals every module twice, and cannot spread a package over several bundles.
"""

import gc
import marshal
import os
import sys

import _zstd  # type: ignore[import-not-found]

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader
    from importlib.util import spec_from_file_location
    from types import CodeType, ModuleType
    from typing import Any
else:  # the same objects, from the one place that has them before any bundle is mounted
    from _frozen_importlib_external import PathFinder, SourcelessFileLoader, spec_from_file_location

PYC_HEADER_BYTES = 16

bytecode: dict[str, bytes] = {}
#: By a module's path, the extra bundle that holds it.
extra_of: dict[str, str] = {}


class NotFetched(BaseException):
    """A module is in the extra bundle that this names. `shell/runtime.js` fetches it, and calls again.

    It is no `Exception`, so that nothing on the way takes the module for absent.
    """


def unpack(packed: bytes) -> "Any":
    return marshal.loads(_zstd.ZstdDecompressor().decompress(packed))


def mount(files: dict[str, bytes]) -> None:
    """Make the modules importable, in place of any that stood in for them, and write the other files."""
    replaced = files.keys() & bytecode.keys()
    for name, module in list(sys.modules.items() if replaced else ()):
        if isinstance(module, type(sys)) and vars(module).get("__file__") in replaced:
            del sys.modules[name]
    for path, content in files.items():
        if path.endswith(".pyc"):
            bytecode[path] = content
        else:
            os.makedirs(path.rpartition("/")[0], exist_ok=True)
            with open(path, "wb") as file:
                file.write(content)


def mount_file(path: str) -> None:
    with open(path, "rb") as file:
        files, results = unpack(file.read())
    os.remove(path)
    mount(files)
    precompiled.learn(results)
    # Pyodide keeps the `NotFetched` that led here, and its frames would keep a table alive.
    vars(sys).update(last_exc=None, last_value=None, last_traceback=None)


class BundleImporter(SourcelessFileLoader):
    @classmethod
    def find_spec(
        cls, name: str, path: "Sequence[str] | None" = None, target: "ModuleType | None" = None
    ) -> "ModuleSpec | None":
        for folder in sys.path if path is None else path:
            stem = f"{folder}/{name.rpartition('.')[2]}"
            for file, inside in ((f"{stem}.pyc", None), (f"{stem}/__init__.pyc", [stem])):
                if file in bytecode:
                    loader = cls(name, file)
                    return spec_from_file_location(
                        name, file, loader=loader, submodule_search_locations=inside
                    )
                if file in extra_of:
                    raise NotFetched(extra_of[file])
        return None

    def get_code(self, fullname: str) -> "CodeType":
        code: CodeType = marshal.loads(memoryview(bytecode[self.path])[PYC_HEADER_BYTES:])
        return code


__import__("warm_up").interpreter()
# Starting up makes many objects and almost no garbage; so does reading a table of 200,000 rows.
gc.set_threshold(250_000)
read_from_zip = globals()["__loader__"].get_data
extra_of.update(unpack(read_from_zip("extras.index")))
stdlib, stdlib_results = unpack(read_from_zip("stdlib.bundle"))
mount(stdlib)
sys.meta_path.insert(sys.meta_path.index(PathFinder), BundleImporter)
precompiled = __import__("precompiled")
precompiled.learn(stdlib_results)
precompiled.install()
