"""The declared types are held to the views' JSON, and to the command's options."""

import os
import subprocess
import sys
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import pytest

import judge_gap
from calc.read import parse
from judge_gap import calling
from judge_gap.api import parts, results
from judge_gap.api.record import Record, keys_of
from judge_gap.examples import example
from judge_gap.rendering.listings import LISTINGS
from pack.cache import ROOT, SITE
from tests.benchmarks.tables import synthetic_columns

VIEWS = [name for name, listing in LISTINGS.items() if listing.is_command]


def columns_of(view):
    (sheet,) = parse(example(view).table).sheets.values()
    return {column.name: column.cells for column in sheet.table}


def varied_results():
    """Every example, and tables that bring out the keys that those lack."""
    for view in VIEWS:
        own = example(view)
        yield getattr(judge_gap, view)(*[own.rubric] * (view == "lint"), columns_of(view), **own.settings)
    table = synthetic_columns(600, 10)
    judge, human = table["judge"], table["human"]
    table["judge"] = [None, *judge[1:]]
    table["response"] = [
        f"Here is reply {at}, and {'sadly it is late' if j > h else 'all is well'} today as you can see"
        for at, (j, h) in enumerate(zip(judge, human, strict=True))
    ]
    table["shop"] = [
        "worst" if j != h else f"shop {at % 40}" for at, (j, h) in enumerate(zip(judge, human, strict=True))
    ]
    table["human_criterion"] = ["" if each else "accuracy" for each in human]
    yield (gap := judge_gap.gap(table, held_out=30, rubric="Be strict and fair."))
    yield gap.require(at_most={"gap": 1})[0]
    yield judge_gap.taxonomy(table)
    yield judge_gap.estimate(table, by="topic")
    yield judge_gap.agreement(table, by="topic")
    yield judge_gap.report(table, name_groups="response", rubric="- Accuracy: good.\n- Tone: nice.")
    yield judge_gap.compare(table | {"judge_v2": human}, judge="judge", held_out=30, rubric="Be strict.")
    yield judge_gap.systems(table | {"judge_v2": human}, judge="judge")
    yield judge_gap.scores(table | {"judge_v2": human}, judge="judge")
    yield judge_gap.calibration({"judge": [1, 2, 3, 4, 5] * 9, "human": [0, 0, 1, 1, 1] * 9}, pass_at=3)
    both = [("x", "p")] * 60 + [("x", "q"), ("y", "p")] * 200 + [("y", "q")] * 400
    first, second = zip(*both, strict=True)
    yield judge_gap.taxonomy(
        {"judge": [1] * 860, "human": [0] * 50 + [1] * 800 + [0] * 10, "one": first, "two": second}
    )
    yield judge_gap.lint("You are a judge.\n\n- Accuracy: good.\n- Tone: nice.\n\nAnswer in JSON: {answer}")
    for view in ("gap", "estimate", "agreement", "report"):
        for counts in ([30, 8, 2, 10], [9, 0, 0, 0]):
            yield getattr(judge_gap, view)(counts=counts)


def mismatches(value, hint, place, seen):
    """`seen` gathers the keys that each kind of record was found with."""
    kinds = get_args(hint) if isinstance(hint, UnionType) else (hint,)
    kind = get_origin(kinds[0]) or kinds[0]
    if hint is Any or (value is None and NoneType in kinds):
        return
    if issubclass(kind, Record) and isinstance(value, dict):
        declared = {key.removesuffix("_"): own for key, own in keys_of(kind).items()}
        seen.setdefault(kind, set()).update(value)
        yield from (
            f"{place}.{key} is not declared in {kind.__name__}" for key in value.keys() - declared.keys()
        )
        for key, own in declared.items():
            yield from mismatches(value.get(key), own, f"{place}.{key}", seen)
    elif kind in (list, dict) and isinstance(value, kind):
        for each in value if kind is list else value.values():
            yield from mismatches(each, get_args(kinds[0])[-1], f"{place}[]", seen)
    elif type(value) not in kinds and not (type(value) is int and float in kinds):
        yield f"{place} is {type(value).__name__}, not {hint}"


def kinds_within(hint):
    if isinstance(hint, type) and issubclass(hint, Record):
        yield hint
    for part in (
        keys_of(hint).values() if isinstance(hint, type) and issubclass(hint, Record) else get_args(hint)
    ):
        yield from kinds_within(part)


def test_every_key_has_its_type_and_every_declared_key_is_written():
    seen, found = {}, list(varied_results())
    wrong = {
        text for each in found for text in mismatches(each.to_dict(), type(each), type(each).__name__, seen)
    }
    assert not wrong, "\n".join(sorted(wrong))
    # A view within a report has the keys that its own result is checked for.
    in_reports = {get_args(hint)[0] for hint in keys_of(results.Views).values()}
    kinds = {kind for each in found for kind in kinds_within(type(each))} - in_reports - {results.Views}
    never = {
        f"{kind.__name__}.{key}"
        for kind in kinds
        for key in keys_of(kind)
        if key.removesuffix("_") not in seen.get(kind, ())
    }
    assert not never, sorted(never)
    assert set(keys_of(results.Views)) == {name for name, listing in LISTINGS.items() if listing.in_report}


@pytest.mark.parametrize(
    "json", [{"k": 1}, {"k": 1, "n": "2"}, {"k": 1, "n": 2, "m": 3}, {"k": 1, "n": 2, "interval": ["0"]}]
)
def test_a_mismatch_is_seen(json):
    assert any(mismatches(json, parts.Rate, "", {}))


@pytest.mark.parametrize("view", VIEWS)
def test_the_declared_keywords_are_the_views_options(view):
    hints = get_type_hints(getattr(judge_gap, view))
    declared, options = get_type_hints(get_args(hints["keywords"])[0]), calling.options_of(view)
    assert declared.keys() == options.keys()
    assert ("rubric" in hints) == (view in (*calling.RUBRIC_USES, "lint"))
    for name, option in options.items():
        if option.choices and option.shape == "one":
            assert declared[name] == Literal[option.choices] | None


USER = """
from pathlib import Path
import judge_gap

result = judge_gap.gap(Path("a.csv"), [{"id": 1}], {"id": [1]}, human=["a", "b"], where={"model": "x"})
if result.catch_rate and result.catch_rate.value:
    share: float = result.catch_rate.value
label: str = result.modes[0].groups[0].label
judge_gap.compare("a.csv").rows("broken")
result.catchrate  # wrong
judge_gap.gap("a.csv", budget=3)  # wrong
judge_gap.gap("a.csv", labels_chosen="randm")  # wrong
count: str = result.n  # wrong
"""


def test_a_type_checker_sees_the_keys_and_the_keywords(tmp_path):
    (script := tmp_path / "user.py").write_text(USER)
    environment = os.environ | {"MYPYPATH": os.pathsep.join([str(ROOT), str(SITE)])}
    done = subprocess.run(
        [sys.executable, "-m", "mypy", script], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    flagged = {
        int(line.split("user.py:")[1].split(":")[0]) for line in done.stdout.splitlines() if "error:" in line
    }
    assert flagged == {at for at, line in enumerate(USER.splitlines(), 1) if line.endswith("# wrong")}, (
        done.stdout
    )
