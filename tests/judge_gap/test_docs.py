import csv
import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from judge_gap.examples import plan as plan_example
from pack.cache import ROOT, SITE
from tests.support import csv_of, verdicts
from tests.test_layers import LAYERS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture
def importable(monkeypatch):
    """Other processes find the product."""
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), str(SITE)]))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_python_examples_run_as_printed(page):
    outcome = doctest.testfile(
        str(page), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_notebook_example_runs_in_a_kernel(importable, tmp_path):
    from nbclient import NotebookClient
    from nbformat import v4

    (example,) = blocks("python.md", "python")
    asking = v4.new_code_cell("judge_gap.gap(frame, judge='grade')", metadata={"tags": ["raises-exception"]})
    notebook = v4.new_notebook(cells=[v4.new_code_cell(example), asking])
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    (shown,) = notebook.cells[0].outputs
    # The judge passes 150 of 200 rows, and the humans 120.
    assert shown.data["text/plain"].startswith("On 200 rows the judge is 15.0 points more lenient")
    assert len(shown.data["text/plain"]) < 600
    assert "<svg" in shown.data["text/html"]
    (question,) = notebook.cells[1].outputs[0].traceback
    assert question.startswith("Question: ")


@pytest.mark.parametrize(("misses", "status"), [(2, 0), (20, 1)])
def test_the_pytest_gate_passes_and_fails_as_printed(importable, tmp_path, misses, status):
    judge, human = verdicts(99, misses, 1, 100 - misses)
    (tmp_path / "results.csv").write_text(csv_of(judge=judge, human=human))
    (example,), (failure,) = blocks("command.md", "python"), blocks("command.md", "text")
    (tmp_path / "test_judge.py").write_text(example)
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, failure in done.stdout) == (status, bool(status)), done.stdout


def test_the_readmes_python_example_is_a_gate():
    (example,) = blocks("../README.md", "python")
    judge, human = verdicts(99, 20, 1, 80)
    with pytest.raises(AssertionError, match=r"not met: catch_rate at least 0\.8"):
        exec(example, {"frame": {"judge": judge, "human": human}})


def test_the_walk_gives_the_figures_that_it_quotes(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    walk = (ROOT / "docs" / "walk.md").read_text("utf-8")
    planning, estimating = blocks("walk.md", "python")
    Path("verdicts.csv").write_text(plan_example.example().table, "utf-8")
    exec(planning, names := {})
    rows = list(csv.DictReader(Path("plan.csv").read_text("utf-8").splitlines()))
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    labels = {row["id"]: row["human"] for row in plan_example.rows()}
    columns["human"] = [row["plan_order"] and labels[row["id"]] for row in rows]
    Path("labelled-plan.csv").write_text(csv_of(**columns), "utf-8")
    exec(estimating, names)

    result = names["result"]
    for quoted, shown in zip(re.findall("^> (.*)", walk, re.MULTILINE), (names["plan"], result), strict=True):
        assert shown.headline.startswith(quoted)
    assert f"about {result.labels_needed['catch_rate']} for ±10 points" in walk
    assert f"disagreements: {len(result.rows())} in the example" in walk
    (gate,) = blocks("walk.md", "sh")
    assert command(*shlex.split(gate)[1:]).status == 1


def test_the_architecture_draws_the_layers_that_are_held():
    tables = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("| Layer |")[1:]
    for table, layers in zip(tables, LAYERS.values(), strict=True):
        lines = re.findall(r"^\| (\d) \| (.*?) \|", table, re.MULTILINE)
        drawn = {name: int(height) for height, where in lines for name in re.findall(r"`(\w+)/?`", where)}
        held = {name: height for height, layer in enumerate(layers) for name in layer.split()}
        del held["__init__"]
        assert drawn == held


def anchors_of(page):
    """As GitHub makes them of the headings."""
    prose = re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall("^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_each_page_is_in_the_readme_and_its_links_resolve(page):
    assert page.parent == ROOT or f"(docs/{page.name}) |" in PAGES[0].read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
