"""A package imports only lower layers, and never one beside it. docs/architecture.md draws them."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = {"calc": ROOT / "calc", "judge_gap": ROOT / "site/judge_gap"}
#: Lowest first. Each name is a folder or a module.
LAYERS = {
    "calc": [
        "arrays constants memo progress",
        "errors",
        "settings",
        "stats",
        "data",
        "columns",
        "read sampling grouping",
        "gap taxonomy phrases lint plan estimate agreement calibration position compare tracker gate rows"
        " scores systems",
        "__init__",
    ],
    "judge_gap": [
        "formats precompiled",
        "inputs examples",
        "rendering",
        "views",
        "serving",
        "files reference progress_line",
        "calling",
        "api bridge cli",
        "pages __main__ __init__",
    ],
}
MAX_LOOSE_MODULES = 12


def imports_in(source, package):
    """Each line's number with what it imports, wherever it stands: in a function too, or only for types."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((node.lineno, f"{module}.{alias.name}") for alias in node.names)


def wrong_imports(top, path, source):
    """`path` is that of a module within the package `top`."""
    height = {name: at for at, layer in enumerate(LAYERS[top]) for name in layer.split()}
    own = path.with_suffix("").parts[0]
    assert own in height, f"{top}/{own} needs a place in LAYERS"
    for line, name in imports_in(source, ".".join([top, *path.parent.parts])):
        package, part, *_ = *name.split("."), "__init__"
        if package == top:
            wrong = part != own and height.get(part, height["__init__"]) >= height[own]
        else:
            wrong = package in ("judge_gap", "pack", "tests")
        if wrong:
            yield f"{top}/{path}:{line} imports {name}"


@pytest.mark.parametrize("top", ["calc", "judge_gap"])
def test_imports_go_downwards(top):
    modules = {path.relative_to(FOLDERS[top]): path.read_bytes() for path in FOLDERS[top].rglob("*.py")}
    assert modules
    wrong = [each for path in sorted(modules) for each in wrong_imports(top, path, modules[path])]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("source", "is_wrong"),
    [
        ("from calc.data.table import Table", False),
        ("from calc.read import source", False),
        ("import numpy", False),
        ("import calc.gap", True),
        ("from calc import sampling", True),
        ("from calc import a_name_that_it_exports", True),
        ("def late():\n    from calc.gap import tally", True),
        ("from ..grouping import groups", True),
        ("import judge_gap", True),
    ],
)
def test_every_way_to_import_is_seen(source, is_wrong):
    assert any(wrong_imports("calc", Path("read/sides.py"), source)) == is_wrong


def test_calc_has_few_loose_modules():
    assert len(list(FOLDERS["calc"].glob("*.py"))) <= MAX_LOOSE_MODULES
