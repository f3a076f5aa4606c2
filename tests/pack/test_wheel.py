"""The command and `calc`, installed as users install them."""

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata

import pytest
from markdown_it import MarkdownIt
from markupsafe import Markup
from packaging.requirements import Requirement

from calc.read import parse
from judge_gap import bridge
from judge_gap.serving.request import Request
from pack.cache import ROOT, SITE, read_files, write_files
from pack.tools import run
from tests.support import csv_of, verdicts

PIP = (sys.executable, "-m", "pip")


def from_wheel(scratch):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    return next(scratch.glob("judge_gap-*.whl"))


def from_git(scratch):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for pattern in ("*.toml", "*.md", "calc/**/*", "site/**/*"):
        write_files(scratch, read_files(ROOT, pattern))
    shutil.copy(ROOT / ".gitignore", scratch)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=no")
    for step in (["init"], ["add", "."], ["commit", "--message=Snapshot"]):
        run(*git, *step, cwd=scratch)
    return f"git+{scratch.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_the_installed_command_prints_the_pages_headline(source, tmp_path):
    target = tmp_path / "installed"
    run(*PIP, "install", "--no-deps", "--target", target, source(tmp_path / "scratch"))
    assert {path.parent.name for path in target.glob("*/__init__.py")} == {"calc", "judge_gap"}
    assert not (target / "judge_gap/templates").exists()

    judge, human = verdicts(41, 17, 3, 39)
    table = csv_of(judge=judge, human=human)
    installed = output([next(target.glob("*/judge-gap*")), "gap", "-"], table, [target], tmp_path)
    assert installed == output([sys.executable, "-m", "judge_gap", "gap", "-"], table, [ROOT, SITE], tmp_path)

    as_command = (
        "import dataclasses, judge_gap.__main__ as m; m.exit_status(); print('exec' in vars(dataclasses))"
    )
    patched = output([sys.executable, "-c", as_command, "gap", "-"], table, [target], tmp_path)
    assert patched == f"{installed}True\n"

    page = bridge.show(Request("gap", (parse(table, "table"),)))["html"]
    headline = text_of(re.search(r'<p class="answer".*?</p>', page, re.DOTALL)[0])
    assert "14" in headline  # (17 - 3) of 100 rows
    assert headline in text_of(MarkdownIt().render(installed))


def text_of(html):
    return Markup(html).striptags()


def output(command, table, paths, folder):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    return subprocess.check_output(command, input=table, env=environment, cwd=folder, encoding="utf-8")


#: Argument 1 is the frame's library or nothing, and the rest are the libraries to be without.
USE = """
import importlib.util
import sys

library, *absent = sys.argv[1:]
assert not any(map(importlib.util.find_spec, absent))
import judge_gap

data = {"judge": [True] * 38 + [False] * 12, "human": [1] * 30 + [0] * 8 + [1] * 2 + [0] * 10}
result = judge_gap.gap(__import__(library).DataFrame(data) if library else data)
misses = result.rows("misses")
assert "12.0 points" in str(result) and "<table" in result._repr_html_()
print(judge_gap.__file__, result.G, type(misses).__module__.split(".")[0], len(misses), sep="|")
"""


def test_the_installed_functions_answer_either_frame_and_need_neither(tmp_path):
    target = tmp_path / "installed"
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", target, ROOT)  # by way of a wheel
    (own,) = metadata.distributions(path=[str(target)])
    for library in ("", "pandas", "polars"):
        # Only what the wheel asks for, and the one library, are on the path.
        (folder := tmp_path / f"with {library}").mkdir()
        for path in set(installed_paths([*own.requires, *filter(None, [library])])):
            (folder / path.name).symlink_to(path)
        command = [sys.executable, "-S", "-c", USE, library, *{"pandas", "polars"} - {library}]
        found = output(command, "", [target, folder], tmp_path).strip().split("|")
        assert found == [str(target / "judge_gap/__init__.py"), "0.12", library or "builtins", "8"]


def installed_paths(requirements):
    """The files and folders in site-packages of these requirements, and of theirs."""
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            found = metadata.distribution(requirement.name)
            yield from (found.locate_file(top) for top in {file.parts[0] for file in found.files} - {".."})
            yield from installed_paths(found.requires or [])
