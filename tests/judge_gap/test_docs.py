import doctest
import os
import re
import subprocess
import sys

import pytest

from pack.cache import ROOT, SITE
from tests.support import csv_of, verdicts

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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_is_in_the_readme_and_its_links_lead_to_files(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
