"""Picks that were recorded in the order shown, beside a column that says which pairs were swapped."""

import pytest

from tests.calc.read.reading import COUNTS, HUMAN, IDS, JUDGE, as_proposed, counts, offered, study, worded
from tests.support import csv_of

SWAPPED = [1, 1, 0, 1, 0, 0, 1, 0, 0, 1]
JUDGES, HUMANS = (
    f"Only the {whose} picks follow the order shown: turn them back" for whose in ("judge's", "humans'")
)
ALIKE = "Both sides mean the same answer by the same pick"


def as_shown(picks, first="A", second="B"):
    return worded([pick != swapped for pick, swapped in zip(picks, SWAPPED, strict=True)], first, second)


@pytest.mark.parametrize(
    "name, swapped, straight",
    [
        ("swapped", "1", "0"),
        ("is_flipped", "true", "false"),
        ("judge_swapped", "yes", "no"),
        ("is_original_order", "no", "yes"),
        ("a_shown_first", "0", "1"),
        ("order", "BA", "AB"),
        ("order", "2", "1"),
        ("presentation_order", "flipped", "normal"),
        ("shown_first", "B", "A"),
        ("condition", "swapped", "not swapped"),
    ],
)
def test_a_flag_of_the_order_is_a_question(name, swapped, straight):
    flag = {name: worded(SWAPPED, swapped, straight)}
    found = offered(csv_of(judge=as_shown(JUDGE), human=worded(HUMAN, "A", "B"), **flag))
    assert (found[JUDGES], found[ALIKE]) == (COUNTS, (1, 3, 5, 1))


@pytest.mark.parametrize("first, second", [("A", "B"), ("1", "2"), ("model_a", "model_b"), ("1", "0")])
def test_it_may_be_the_people_who_saw_them_swapped(first, second):
    judged = csv_of(id=IDS, judge_winner=worded(JUDGE, first, second))
    labels = csv_of(id=IDS, human=as_shown(HUMAN, first, second), flipped=SWAPPED)
    said = {"pass_values": [first], "fail_values": [second]}
    assert offered(judged, labels, **said)[HUMANS] == COUNTS


def test_each_side_may_have_had_an_order_of_its_own():
    turned = worded(HUMAN, "B", "A")
    text = csv_of(judge=as_shown(JUDGE), human=turned, swapped=SWAPPED, sheet_order=["reversed"] * 10)
    assert offered(text, use={"judge-order": "swapped"})[HUMANS] == COUNTS


def test_a_judge_that_always_picks_the_first_slot_is_not_taken_to_agree():
    text = csv_of(judge=["A"] * 10, human=["A"] * 10, swapped=SWAPPED)
    assert offered(text)[JUDGES] == (5, 0, 5, 0)


def test_a_tie_stays_a_tie_and_the_line_says_what_was_turned():
    text = csv_of(judge=["tie", "A", "B"], human=["A", "B", "B"], swapped=["yes", "yes", "no"])
    assert counts(text, use={"judge-order": "swapped"}) == (0, 0, 0, 2)
    assert study(text, use={"judge-order": "swapped"}).notes == (
        "Where “swapped” is “yes”, the judge's pick is turned back.",
    )


def test_one_order_of_two_is_asked_about_only_if_it_is_the_swapped_one():
    picks = worded(JUDGE, "A", "B") + worded(JUDGE, "B", "A")
    text = csv_of(id=IDS * 2, order=["AB"] * 10 + ["BA"] * 10, judge=picks, human=worded(HUMAN, "A", "B") * 2)
    assert counts(text, where={"order": "AB"}) == COUNTS
    assert offered(text, where={"order": "BA"})[JUDGES] == COUNTS


@pytest.mark.parametrize("shown", [as_shown(JUDGE), worded(JUDGE, "A", "B")])
def test_the_reading_under_which_the_sides_agree_more_is_proposed(shown):
    assert as_proposed(csv_of(judge=shown, human=worded(JUDGE, "A", "B"), swapped=SWAPPED)) == (
        1,
        (7, 0, 0, 3),
    )


@pytest.mark.parametrize(
    "words, more",
    [
        (("A", "B"), {"winner_swapped": worded(SWAPPED, "A", "B")}),
        (("A", "B"), {"swapped": worded(SWAPPED, "A", "B")}),
        (("A", "B"), {"swapped": ["no"] * 10}),
        (("A", "B"), {"order": range(10)}),
        (("pass", "fail"), {"order": worded(SWAPPED, "BA", "AB")}),
    ],
)
def test_nothing_is_asked_without_a_pair_that_was_swapped(words, more):
    assert counts(csv_of(judge=worded(JUDGE, *words), human=worded(HUMAN, *words), **more)) == COUNTS
