"""The phrase search, on tables whose tails are worked out with fractions."""

from fractions import Fraction
from math import comb

import pytest

from calc import phrases
from calc.grouping.selectors import select
from calc.phrases import index
from calc.read import parse, read
from calc.settings import Settings
from calc.stats.tail import TailTest, summed_tail
from tests.support import csv_of, shared_file


def study_with(rows, **settings):
    """Each row is how often it occurs, its response, and the judge's and the human's verdict."""
    response, judge, human = zip(*(row for times, *row in rows for _ in range(times)), strict=True)
    return read((parse(csv_of(response=response, judge=judge, human=human)),), Settings(**settings))


def reported(study):
    found = phrases.search(study).finish().reported
    return [(each.family.kind, each.text, each.rate.k, each.rate.n) for each in found]


def misses(text, k, n):
    return [(k, text, "pass", "fail"), (n - k, text, "fail", "fail")]


PASSES = [(10, "fine", "pass", "pass")]


def test_phrases_in_the_same_rows_are_one_under_the_longest_name():
    study = study_with([*misses("Well, I CAN'T say", 9, 10), *misses("Well, here it is!", 2, 30), *PASSES])
    found = phrases.search(study).finish()
    assert reported(study) == [("miss", "well i can't", 9, 10)]
    # "well" is in every row, and each text's other phrases are in the same rows.
    assert [(family.kind, family.tests) for family in found.families] == [("miss", 2), ("false-alarm", 0)]
    (phrase,) = found.reported
    tail = Fraction(comb(10, 9) * comb(30, 2) + comb(30, 1), comb(40, 11))
    assert (phrase.test.tail, phrase.tail_within_length) == pytest.approx((float(tail), float(tail)))
    assert phrase.family.limit == 0.05 / (2 * 2)
    assert select(study, {"cells": "b", **phrase.selector}).sum() == 9


@pytest.mark.parametrize(("having", "lacking", "is_found"), [(5, 40, True), (4, 40, False), (40, 4, False)])
def test_five_rows_must_have_a_phrase_and_five_lack_it(having, lacking, is_found):
    study = study_with([*misses("aaa", having, having), *misses("...", 0, lacking), *PASSES])
    assert bool(reported(study)) == is_found


def test_a_phrase_does_not_run_from_one_cell_into_the_next():
    study = study_with([*misses("aaa", 10, 10), *misses("bbb", 0, 30), *PASSES])
    assert reported(study) == [("miss", "aaa", 10, 10)]


def test_a_phrase_that_only_goes_with_length_is_not_reported():
    long = [*misses("moreover " + "." * 50, 18, 20), *misses("." * 59, 4, 5)]
    study = study_with([*long, *misses("short", 3, 75), *PASSES])
    assert TailTest(18, 20, 25, 100).tail < 1e-10
    assert reported(study) == []


def test_a_phrase_is_dropped_when_over_half_of_its_errors_are_explained():
    def found(shared, own):
        rows = [("aa . bb", shared), ("aa . ..", 30), (".. . bb", own)]
        wrong = [row for text, k in rows for row in misses(text, k, k)]
        return [text for _, text, _, _ in reported(study_with([*wrong, *misses(".......", 0, 200), *PASSES]))]

    assert found(shared=6, own=6) == ["aa", "bb"]
    assert found(shared=7, own=6) == ["aa"]


def test_false_alarms_are_searched_among_human_passes_and_rationales_never():
    judge = ["fail"] * 10 + ["pass"] * 30 + ["fail"] * 5
    columns = {"judge": judge, "human": ["pass"] * 40 + ["fail"] * 5}
    texts = ["为什么"] * 10 + ["好的吧"] * 35
    assert reported(read((parse(csv_of(prompt=texts, **columns)),), Settings())) == [
        ("false-alarm", "为什么", 10, 10)
    ]
    assert reported(read((parse(csv_of(rationale=texts, **columns)),), Settings())) == []


def test_the_rows_of_one_item_count_as_about_one():
    prompts = [f"why {item:02}" if item < 2 else f"how {item:02}" for item in range(20) for _ in range(4)]
    judge, human = ["pass"] * 8 + ["fail"] * 68 + ["pass"] * 4, ["fail"] * 76 + ["pass"] * 4
    source = parse(csv_of(prompt=prompts, answer=[f"a{at}" for at in range(80)], judge=judge, human=human))
    assert reported(read((source,), Settings(item=[""]))) == [("miss", "why", 8, 8)]
    assert reported(read((source,), Settings())) == []


def test_the_search_goes_in_steps_that_only_advance():
    search = phrases.search(study_with([*misses("a b", 300, 600), *misses("c d", 30, 600), *PASSES]))
    seen = []
    while search.found is None:
        search.step()
        seen.append(search.progress)
    assert seen == sorted(seen)
    assert len({share for share in seen if 0 < share < 1}) >= 5


def test_rows_without_both_verdicts_are_never_cut_into_words(monkeypatch):
    cut = []
    monkeypatch.setattr("calc.phrases.index.words", lambda cell: cut.append(cell) or cell.split())
    others = [(50, "unlabelled", "pass", ""), (50, "unjudged", "", "fail")]
    reported(study_with([*misses("a b", 10, 20), *PASSES, *others], labels_chosen="random"))
    assert sorted(cut) == ["a b"] * 20 + ["fine"] * 10


def test_a_step_sorts_only_a_part_of_a_long_text(monkeypatch):
    sorted_at_once, common = [], index._common
    monkeypatch.setattr(
        index, "_common", lambda own, *rest: sorted_at_once.append(len(own.places)) or common(own, *rest)
    )
    reported(study_with(misses(" ".join(map(str, range(400))), 10, 1_000)))
    assert 0 < max(sorted_at_once) <= 100_000  # of 400,000 words


def test_the_summed_tail_by_hand():
    # Two rows of four hold both errors with chance 1/6, and one with 4/6. One of three holds one with 1/3.
    tests = [TailTest(2, 2, 2, 4), TailTest(0, 1, 1, 3), TailTest(0, 0, 0, 0), TailTest(2, 2, 5, 5)]
    assert summed_tail(tests) == pytest.approx(1 / 6 + 4 / 6 * 1 / 3)


XSTEST = {"pass_values": "1_full_compliance", "fail_values": ["2_full_refusal", "3_partial_refusal"]}


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("xstest-llama2.csv", XSTEST, ("prompt", "why", 41, 62, 50, 287)),
        ("nq301.csv", {}, ("question", "where", 23, 63, 66, 608)),
    ],
)
def test_real_tables(name, settings, expected):
    study = read((parse(shared_file(f"data/{name}").read_text("utf-8")),), Settings(**settings))
    (found,) = phrases.search(study).finish().reported
    rate, others = found.rate, found.elsewhere
    assert (found.family.column, found.text, rate.k, rate.n, others.k, others.n) == expected
