import datetime
import inspect
import os
import pickle
import pkgutil
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import judge_gap
from calc.read import parse
from judge_gap import Question, Refusal
from judge_gap.cli import InShell
from judge_gap.examples import example
from judge_gap.rendering.listings import LISTINGS
from pack.cache import ROOT, SITE
from tests.support import MARKUP, csv_of, grouped, verdicts

VIEWS = [name for name, listing in LISTINGS.items() if listing.is_command]
TABLE = grouped("tone", {"warm": (50, 25, 5, 20), "cool": (50, 5, 5, 40)})
RUBRIC = "1. Accuracy: the answer is good.\n2. Tone: the answer is appropriate and polite."


def test_there_is_a_function_for_each_view_and_no_module_can_shadow_it():
    assert {name for name in dir(judge_gap) if name.isalpha() and name.islower()} == set(VIEWS)
    assert {module.name for module in pkgutil.iter_modules(judge_gap.__path__)}.isdisjoint(judge_gap.__all__)


def test_importing_the_package_loads_nothing():
    script = (
        "import sys, judge_gap; print([m for m in sys.modules if m.startswith(('judge_gap.', 'calc', 'n'))])"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(SITE)])}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert not any(name in loaded for name in ("judge_gap.", "calc", "numpy", "narwhals"))


@pytest.mark.parametrize("view", VIEWS)
def test_a_function_gives_what_the_command_prints(view, command, tmp_path):
    own = example(view)
    settings = {**own.settings, **({"date": "2027-01-31"} if view == "report" else {})}
    (sheet,) = parse(own.table).sheets.values()
    columns = {column.name: column.cells for column in sheet.table}
    result = getattr(judge_gap, view)(*[own.rubric] * (view == "lint"), columns, **settings)

    words = [view, *[own.rubric] * (view == "lint"), own.table, *shlex.split(InShell().filled(settings))]
    assert result.to_dict() == command(*words, "--format", "json").json
    assert 10 < len(str(result)) < 900
    assert str(result) == repr(result) == result.headline
    plain = "".join(filter(str.isalnum, command(*words).out))
    assert "".join(filter(str.isalnum, result.headline))[-100:] in plain
    assert result.to_markdown()[:60] == command(*words).out[:60]
    assert result.to_html().startswith("<!doctype html>")
    if view in ("plan", "rows"):
        assert result.to_csv(path := tmp_path / "written.csv") is None
        assert result.to_csv() == path.read_bytes().decode() == command(*words, "--format=csv").out


def test_counts_stand_in_for_a_table():
    assert judge_gap.gap(counts=(30, 8, 2, 10)).G == 0.12
    assert judge_gap.agreement(counts=np.array([45, 5, 5, 45])).cohen_kappa.value == pytest.approx(0.8)
    assert judge_gap.estimate(counts=[30, 8, 2, 10]).rows_ == 50
    report = judge_gap.report(counts=[30, 8, 2, 10], date=datetime.date(2027, 1, 31))
    assert (report.views.gap.b, report.views.lint, report.date, report.reading) == (
        8,
        None,
        "2027-01-31",
        None,
    )
    with pytest.raises(Refusal, match="needs the rows"):
        report.rows()


def test_a_rubric_is_text_or_a_path(tmp_path):
    (path := tmp_path / "my rubric.md").write_text(RUBRIC)
    for rubric in (RUBRIC, path, str(path)):
        assert [criterion.name for criterion in judge_gap.lint(rubric).criteria] == ["Accuracy", "Tone"]
    assert len(judge_gap.report(TABLE, rubric=path).views.lint.criteria) == 2
    with pytest.raises(Refusal, match=r"Cannot read rubrc\.md"):
        judge_gap.lint("rubrc.md")


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({"where": {"tone": "warm"}}, ["--where=tone=warm"]),
        ({"where": {"tone": ["warm", "cool"], "judge": 1}}, ["--where=judge=1"]),
        ({"pass_values": 0, "fail_values": [1]}, ["--pass=0", "--fail=1"]),
        ({"pass": [0], "fail": {1}}, ["--pass=0", "--fail=1"]),
        ({"pass_": {"judge": 0}, "fail": {"judge": [1]}}, ["--pass=judge=0", "--fail=judge=1"]),
        ({"judge": "human", "human": ["judge"]}, ["--judge=human", "--human=judge"]),
        ({"flip": "judge,human"}, ["--flip=judge,human"]),
        ({"item": ("tone",)}, ["--item=tone"]),
        ({"item": []}, ["--item="]),
        ({"use": {"tone": None}}, ["--use=tone="]),
        ({"held_out": 30}, ["--held-out=30"]),
        ({"held_out": {"tone": ["cool"]}}, ["--held-out=tone=cool"]),
        ({"judge": None, "where": {}, "flip": []}, []),
    ],
)
def test_keywords_take_natural_values(command, keywords, options):
    found, wanted = (
        judge_gap.gap(TABLE, **keywords).to_dict(),
        command("gap", csv_of(**TABLE), *options, "--format=json").json,
    )
    assert found == wanted


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"jugde": "x"}, TypeError, "no keyword 'jugde'. Did you mean 'judge'?"),
        ({"budget": 5}, TypeError, "It belongs to plan"),
        ({"at_least": {"gap": 0}}, TypeError, "require(at_least="),
        ({"fail": 0, "fail_values": 1}, TypeError, "twice"),
        ({"counts": [1, 2, 3, 4]}, TypeError, "but got both"),
        ({"labels_chosen": "randm"}, ValueError, "“labels_chosen” is one of random,"),
        ({"pass_at": "high"}, ValueError, "“pass_at” takes a number"),
        ({"pass_at": True}, ValueError, "takes a number"),
        ({"pass_at": float("nan")}, ValueError, "takes a number"),
        ({"pass_at": [3, 4]}, ValueError, "takes one value"),
        ({"where": "tone"}, ValueError, "takes a dict"),
        ({"treat": {"tone": "text"}}, ValueError, "is one of numbers"),
    ],
)
def test_a_wrong_keyword_or_value_is_an_error(keywords, error, message):
    with pytest.raises(error) as raised:
        judge_gap.gap(TABLE, **keywords)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        ([], TypeError, "but got none"),
        ([3], TypeError, "not int"),
        ([np.ones((3, 2))], TypeError, "not ndarray"),
        (["judge,human\n1,0"], ValueError, "taken as a path"),
        ([Path("nowhere.csv")], Refusal, "Cannot read nowhere.csv"),
        ([[]], Refusal, "no rows"),
        ([{}], Refusal, "no rows"),
        ([{"judge": [], "human": []}], Refusal, "no rows"),
        ([{"judge": [1, 0], "human": [1]}], ValueError, "“judge” has 2, “human” has 1"),
    ],
)
def test_data_that_is_no_table_is_an_error(data, error, message):
    with pytest.raises(error, match=message):
        judge_gap.gap(*data)


@pytest.mark.parametrize(
    ("data", "keyword"),
    [
        ([{'judge "a"': [1, 0, 1], "judge, b": [1, 1, 0], "human": [1, 0, 0]}], "judge"),
        (
            [{"id": [1, 2, 1, 2], "judge_model": [*"aabb"], "verdict": [1, 0, 1, 1], "human": [1, 0, 1, 0]}],
            "where",
        ),
        ([{"judge": [1, 0, 1]}, {"human": [1, 0, 0]}], "pair_by"),
    ],
)
def test_a_question_gives_keywords_to_paste(data, keyword):
    with pytest.raises(Question) as raised:
        judge_gap.gap(*data)
    question = pickle.loads(pickle.dumps(raised.value))
    pasted = [line for line in str(question).splitlines() if line.startswith("  ")]
    assert (question.keyword, "--" in str(question), bool(pasted)) == (keyword, False, True)
    for line in pasted:
        assert judge_gap.gap(*data, **eval(f"dict({line}\n)")).n


def test_a_question_is_worded_once_however_often_it_is_raised():
    result, texts = judge_gap.scores({"judge": [1, 3, 5, 4], "human": [2, 3, 5, 1]}), set()
    for _ in range(2):
        with pytest.raises(Question, match="Settle it with pass_at=") as raised:
            result.rows("misses")
        texts.add(str(raised.value))
    assert len(texts) == 1


def test_require_raises_with_the_figures():
    result = judge_gap.gap(counts=[10, 0, 0, 10])  # Wilson's interval for 10 of 10 starts at 0.7225
    (check,) = result.require(at_least={"catch_rate": 0.72})
    assert (check.name, check.met, check.estimate.value) == ("catch_rate", True, 1)
    with pytest.raises(AssertionError, match=r"not met: catch_rate at least 0\.73; .* 0\.7225 to 1\.0000"):
        result.require(at_least={"catch_rate": 0.73}, at_most={"gap": 1})


def test_require_names_the_keyword_for_unanswered_rows():
    judge, human = verdicts(50, 0, 0, 50)
    table = {"judge": [*judge, *[None] * 20], "human": [*human, *[0] * 20]}
    with pytest.raises(AssertionError, match='unanswered="ignore" would'):
        judge_gap.gap(table).require(at_least={"catch_rate": 0.8})
    assert judge_gap.gap(table, unanswered="ignore").require(at_least={"catch_rate": 0.8})


@pytest.mark.parametrize(
    ("view", "bounds", "error"),
    [
        ("gap", {}, ValueError),
        ("gap", {"at_least": {"luck": 0.5}}, ValueError),
        ("gap", {"at_least": {"catch_rate": 80}}, ValueError),
        ("gap", {"at_least": 0.8}, TypeError),
        ("taxonomy", {"at_least": {"catch_rate": 0.1}}, TypeError),
    ],
)
def test_a_mistake_in_a_bound_is_neither_a_pass_nor_an_unmet_bound(view, bounds, error):
    with pytest.raises(error):
        getattr(judge_gap, view)(TABLE).require(**bounds)


def test_a_result_hands_out_copies():
    result = judge_gap.gap(TABLE)
    result.to_dict()["modes"].clear()
    result.modes[0].groups[0].to_dict().clear()
    assert result.to_dict()["modes"][0]["groups"][0]["label"] == result["modes"][0].groups[0].label == "cool"
    with pytest.raises(AttributeError, match="catchrate"):
        result.catchrate  # noqa: B018


def test_a_headline_passes_no_terminal_code_on():
    result = judge_gap.gap(
        grouped("tone", {MARKUP: (50, 25, 5, 20), "cool": (50, 5, 5, 40), "x": (50, 5, 5, 40)})
    )
    assert ('<img src=x onerror="alert(1)">' in str(result), "\x1b" in str(result)) == (True, False)


def test_help_lists_the_keywords():
    assert "how many rows to label" in judge_gap.plan.__doc__
    assert {"budget", "judge"} <= inspect.signature(judge_gap.plan).parameters.keys()


def test_a_notebook_names_keywords_and_no_option():
    judge, human = verdicts(30, 8, 2, 10)
    table = {"judge": [*judge, *judge], "human": [*human, *[None] * 50], "model": ["a", "b"] * 50}
    shown = [view(table)._repr_html_() for view in (judge_gap.gap, judge_gap.systems, judge_gap.plan)]
    shown.append(judge_gap.scores({"judge": [0, 3, 5, 4], "human": [2, 3, 5, 1]})._repr_html_())
    assert not any(re.search(r"[ >]--[a-z]", html.split("</style>")[1]) for html in shown)
    assert "labels_chosen=" in shown[0]
    assert "labels_chosen=" not in judge_gap.gap(table, labels_chosen="random")._repr_html_()
