"""Bounds on Compare, Agreement and Scores. Those on the five rates are tested with the gap."""

import json

import pytest
from sklearn.metrics import cohen_kappa_score

from tests.support import csv_of, verdicts

# The human passes every row. The second judge fixes 20 of 100, and breaks 2.
OLD, NEW = verdicts(70, 2, 20, 8)
TWO_JUDGES = {"judge_v1": OLD, "judge_v2": NEW, "human": [1] * 100}
JUDGE, HUMAN = verdicts(45, 5, 5, 45)
COMPARE = ["compare", "--judge", "judge_v1", "--against", "judge_v2"]


def gate(command, *arguments):
    """The exit status, and the JSON of the one bound."""
    outcome = command(*arguments, "--format", "json")
    assert outcome.out, outcome.err
    (found,) = json.loads(outcome.out)["gate"]
    assert found["met"] == (outcome.status == 0) == ("not met" not in outcome.err)
    return outcome.status, found


def more(table, rows, **cells):
    return csv_of(**{name: [*column, *[cells[name]] * rows] for name, column in table.items()})


# Bonett-Price: p = 21/102 and q = 3/102 give 0.0888 to 0.2642.
@pytest.mark.parametrize(
    ("bound", "status"),
    [
        ("--at-least=gain=0.088", 0),
        ("--at-least=gain=0.089", 1),
        ("--at-most=gain=0.265", 0),
        ("--at-most=gain=0.264", 1),
    ],
)
def test_a_bound_on_the_gain(command, bound, status):
    found = gate(command, *COMPARE, csv_of(**TWO_JUDGES), bound)
    assert (found[0], found[1]["name"], found[1]["estimate"]["value"]) == (status, "gain", 0.18)


def test_a_bound_on_the_gain_from_a_file_for_each_judge(command):
    old, new = (csv_of(id=range(100), judge=cells) for cells in (OLD, NEW))
    labels = csv_of(id=range(100), human=[1] * 100)
    assert gate(command, "compare", old, new, labels, "--at-least", "gain=0")[1]["estimate"]["value"] == 0.18


def test_a_new_judge_gains_nothing_by_not_answering(command):
    table = more(TWO_JUDGES, 25, judge_v1=1, judge_v2="ERROR", human=1)
    status, found = gate(command, *COMPARE, table, "--at-least", "gain=0")
    assert (status, found["with_unanswered"]["value"]) == (1, (20 - 27) / 125)
    assert gate(command, *COMPARE, table, "--at-least", "gain=0", "--unanswered", "ignore")[0] == 0


def test_labels_drawn_by_verdict_bound_the_gain_of_the_whole_table(command):
    # The 28 flagged rows hold the 20 fixes. The 72 labelled passes stand for 972, and hold the 2 breaks.
    table = more(TWO_JUDGES, 900, judge_v1=1, judge_v2=1, human="")
    status, found = gate(command, *COMPARE, table, "--at-least=gain=0", "--labels-chosen=judge-verdict")
    assert (status, found["estimate"]["value"]) == (1, pytest.approx((20 - 972 * 2 / 72) / 1000))


# Wilson's interval for 90 of 100 starts at 0.8256.
@pytest.mark.parametrize(
    ("bound", "status", "value"),
    [
        ("percent=0.825", 0, 0.9),
        ("percent=0.826", 1, 0.9),
        ("cohen_kappa=0.6", 0, 0.8),
        ("cohen-kappa=0.79", 1, 0.8),
    ],
)
@pytest.mark.parametrize(
    "data", [csv_of(judge=JUDGE, human=HUMAN), "--counts=45,5,5,45"], ids=["rows", "counts"]
)
def test_a_bound_on_agreement(command, data, bound, status, value):
    found = gate(command, "agreement", data, "--at-least", bound)
    assert (found[0], found[1]["estimate"]["value"]) == (status, pytest.approx(value))


@pytest.mark.parametrize("name", ["quadratic_kappa", "baseline.difference"])
def test_an_estimate_that_does_not_apply_meets_no_bound(command, name):
    status, found = gate(command, "agreement", "--counts=45,5,5,45", "--at-least", f"{name}=-1")
    assert (status, found["estimate"]) == (1, None)


def test_a_bound_on_the_baseline(command):
    table = {"judge": JUDGE, "human_1": HUMAN, "human_2": HUMAN}
    bound = ["--at-least", "baseline.difference=-0.2"]
    status, found = gate(command, "agreement", csv_of(**table), *bound)
    assert (status, found["estimate"]["value"]) == (0, pytest.approx(-0.1))
    status, found = gate(command, "agreement", more(table, 25, judge="", human_1=0, human_2=0), *bound)
    assert (status, found["with_unanswered"]["value"]) == (1, pytest.approx(90 / 125 - 1))


@pytest.mark.parametrize(("view", "name"), [("agreement", "percent"), ("scores", "exact")])
@pytest.mark.parametrize("labels", [(0, 1), (1, 2, 3, 4, 5), ("cat", "dog", "eel")])
@pytest.mark.parametrize("unanswered_label", [0, -1])
def test_a_row_that_the_judge_did_not_rate_is_a_disagreement(command, view, name, labels, unanswered_label):
    cells = [*labels] * (60 // len(labels))
    table = more({"judge": cells, "human": cells}, 20, judge="", human=labels[unanswered_label])
    status, found = gate(command, view, table, "--at-least", f"{name}=0.9")
    assert (status, found["estimate"]["value"], found["with_unanswered"]["value"]) == (1, 1, 0.75)
    assert gate(command, view, table, "--at-least", f"{name}=0.9", "--unanswered", "ignore")[0] == 0


def test_on_an_ordered_scale_it_counts_as_the_far_end(command):
    cells = [1, 2, 3, 4, 5] * 12
    table = more({"judge": cells, "human": cells}, 10, judge="", human=4)
    kappa = cohen_kappa_score(cells + [1] * 10, cells + [4] * 10, weights="quadratic")
    for view, name, value in (("agreement", "quadratic_kappa", kappa), ("scores", "offset", -30 / 70)):
        found = gate(command, view, table, "--at-least", f"{name}=0")[1]
        assert found["with_unanswered"]["value"] == pytest.approx(value)


@pytest.mark.parametrize(
    "arguments",
    [
        [*COMPARE, "--at-least=gain=-0.5"],
        ["agreement", "--judge=judge_v2", "--at-least=percent=0.5"],
        ["scores", "--judge=judge_v2", "--at-least=exact=0.5"],
    ],
)
def test_a_bound_depends_on_how_the_labels_were_chosen(command, arguments):
    table = more({"judge_v1": OLD, "judge_v2": JUDGE, "human": HUMAN}, 50, judge_v1=1, judge_v2=1, human="")
    asked = command(*arguments, table)
    assert (asked.status, "--labels-chosen" in asked.err) == (2, True)
    for chosen, status in {"random": 0, "by-hand": 1, "human-label": 1}.items():
        assert gate(command, *arguments, table, "--labels-chosen", chosen)[0] == status


def test_that_holds_for_scores_that_have_no_threshold_too(command):
    cells = [1, 2, 3, 4, 5] * 12
    table = more({"judge": cells, "human": cells}, 50, judge=3, human="")
    assert "--labels-chosen" in command("agreement", table, "--at-least=percent=0.5").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*COMPARE, "--at-least", "catch_rate=0.8"], "A bound is on gain, not"),
        ([*COMPARE, "--at-least", "0.1"], "written as gain=0.8"),
        (["agreement", "--at-least", "cohen_kappa=60"], "a fraction from -1 to 1, not 60"),
    ],
)
def test_a_bound_that_cannot_be_is_refused(command, arguments, message):
    outcome = command(*arguments, csv_of(**TWO_JUDGES))
    assert (outcome.status, message in outcome.err) == (2, True)
