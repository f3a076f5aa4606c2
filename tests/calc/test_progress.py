import pytest

from calc import plan, progress
from calc.read import read_text
from tests.support import csv_of


@pytest.fixture
def reports():
    seen = []
    progress.watch(lambda *report: seen.append(report))
    yield seen
    progress.watch(None)


@pytest.mark.parametrize(("how_many", "shares"), [(0, []), (5_000, []), (12_500, [0, 0.4, 0.8])])
def test_items_pass_unchanged_with_a_report_before_each_batch(reports, how_many, shares):
    assert list(progress.tracked("Counting", range(how_many), how_many)) == list(range(how_many))
    assert reports == [("Counting", share) for share in shares]


def test_no_item_is_lost_if_there_are_more_than_was_said():
    assert list(progress.tracked("Counting", range(12_000), 6_000)) == list(range(12_000))


@pytest.mark.parametrize(
    "text",
    [
        lambda: csv_of(judge=["pass", "fail"] * 6_000, response=["a, b " * 40] * 12_000),
        lambda: f'{{"judge": "pass", "response": "{"a " * 100}"}}\n' * 12_000,
    ],
)
def test_reading_and_planning_say_how_far_they_have_come(reports, text):
    plan.tally(read_text(text()))
    for step in ("Reading the rows", "Drawing the plan"):
        assert any(0 < share < 1 for doing, share in reports if doing == step)
