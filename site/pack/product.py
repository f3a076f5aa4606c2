"""Our own Python as the browser gets it: `calc`, `judge_gap` and the templates, compiled."""

import tempfile
from pathlib import Path

from judge_gap.rendering.render import source_environment
from pack.cache import ROOT, SITE, Files, read_files, under

NOT_SHIPPED = (
    "judge_gap.api",
    "judge_gap.calling",
    "judge_gap.cli",
    "judge_gap.pages",
    "judge_gap.precompiled",  # it starts before any package
    "judge_gap.reference",
    "judge_gap.templates",
    "judge_gap.__main__",
)
BUILD_TEMPLATES = ("pages/", "spec/")


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_within(path: str, modules: tuple[str, ...]) -> bool:
    return any(f"{module_name(path)}.".startswith(f"{module}.") for module in modules)


def sources() -> Files:
    files = under("calc", read_files(ROOT / "calc")) | under("judge_gap", read_files(SITE / "judge_gap"))
    shipped = {name: content for name, content in files.items() if not is_within(name, NOT_SHIPPED)}
    return shipped | under("judge_gap/compiled", compiled_templates())


def compiled_templates() -> Files:
    """Each template as a Python module, but for the pages that only the build renders."""
    with tempfile.TemporaryDirectory() as folder:
        source_environment().compile_templates(
            folder,
            filter_func=lambda name: not name.startswith(BUILD_TEMPLATES),
            zip=None,
            ignore_errors=False,
        )
        return {"__init__.py": b""} | read_files(Path(folder))
