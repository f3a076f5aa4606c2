"""The baseline: Pyodide as it comes, with numpy installed by micropip."""

import hashlib
import json
from pathlib import Path

from pack.cache import read_files
from pack.parts import npm_package, wheels


def stock_files():
    files = read_files(npm_package("pyodide"))
    micropip, numpy = wheels(Path(__file__).with_name("wheels.txt"))["micropip"], wheels()["numpy"]
    # Pyodide's lock file names its own builds of these two, which its npm package does not hold.
    lock = json.loads(files["pyodide-lock.json"])
    for name, wheel in (("micropip", micropip), ("numpy", numpy)):
        files[wheel.name] = wheel.read_bytes()
        lock["packages"][name] |= {
            "file_name": wheel.name,
            "version": wheel.name.split("-")[1],
            "sha256": hashlib.sha256(files[wheel.name]).hexdigest(),
        }
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}
