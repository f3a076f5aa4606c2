"""Runs pytest on `tests/calc` inside the shipped runtime, where `calc` may import only what views are given.

pytest needs the rest of the standard library, which would hide a module that pruning has dropped. So each
import that happens while `calc` is running is held against what the runtime had before the rest came.
"""

import builtins
import importlib.util
import os
import sys

import js
import numpy  # noqa: F401 (as in the page, it starts before the rest comes)
import sitecustomize

CORE = {getattr(module, "__file__", "") for module in [*sys.modules.values()]}
plain_import = builtins.__import__


def calc_is_running():
    frame = sys._getframe()
    while frame and not frame.f_code.co_filename.startswith(("calc/", "/job/project/")):
        frame = frame.f_back
    return bool(frame) and frame.f_code.co_filename.startswith("calc/")


def checked_import(name, globals=None, locals=None, fromlist=(), level=0):
    module = plain_import(name, globals, locals, fromlist, level)
    base = importlib.util.resolve_name("." * level + name, globals["__package__"]) if level else name
    for wanted in (base, *(f"{base}.{item}" for item in fromlist or ())):
        origin = getattr(getattr(sys.modules.get(wanted), "__spec__", None), "origin", None) or ""
        if origin.endswith((".py", ".pyc")) and origin not in CORE and calc_is_running():
            raise ModuleNotFoundError(f"{wanted} is not in the core bundle", name=wanted)
    return module


async def main():
    await js.loadExtra("views")
    CORE.update(sitecustomize.bytecode)
    for extra in ("text", "rest"):
        await js.loadExtra(extra)
    sys.path.append("/job/tools")
    os.chdir("project")
    import pytest

    builtins.__import__ = checked_import
    return int(
        pytest.main(["tests/calc", "-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"])
    )
