"""200,000 judged rows, by hand. In the browser's runtime, a product of two such counts overflows an array."""

from dataclasses import replace

import pytest

from calc import estimate, plan
from calc.data.plan_columns import to_columns
from calc.data.table import Column, Table
from calc.errors import Refusal
from calc.read import Source, read, read_text
from calc.read.source import Sheet
from calc.settings import Settings

ROWS, FLAGGED = 200_000, 50_000
JUDGE = ["fail"] * FLAGGED + ["pass"] * (ROWS - FLAGGED)


def study_of(columns, **settings):
    return read([Source("week", {"": Sheet(Table(columns))})], Settings(**settings))


@pytest.fixture(scope="module")
def labelled():
    """Of 100 labels on each verdict, humans disagree with 20 flagged rows and 10 passed rows."""
    columns = [Column("judge", JUDGE), Column("topic", ["law", "code"] * (ROWS // 2))]
    drawn, human = plan.plan_of(study_of(columns, budget=200)), [""] * ROWS
    for turn, row in enumerate(sorted(drawn.queue)):
        human[row] = "pass" if turn < 20 or turn >= 110 else "fail"
    return [*columns, *to_columns(drawn), Column("human", human)]


def test_the_estimates_are_those_of_hand_arithmetic(labelled):
    result = estimate.analyse(estimate.tally(study_of(labelled, by="topic")))
    # 10,000 false alarms and 40,000 catches; 15,000 misses and 135,000 right passes.
    assert {name: each.value for name, each in result.estimates.by_name().items()} == pytest.approx(
        {
            "catch_rate": 40 / 55,
            "false_alarm_rate": 10 / 145,
            "disagreement": 25 / 200,
            "gap": 5 / 200,
            "human_pass_rate": 145 / 200,
        }
    )
    # Wilson's corrected limits are 0.129 to 0.294 for 20 of 100, and 0.052 to 0.180 for 10.
    low = 0.125 - ((0.25 * (0.2 - 0.1292)) ** 2 + (0.75 * (0.1 - 0.0516)) ** 2) ** 0.5
    high = 0.125 + ((0.25 * (0.2943 - 0.2)) ** 2 + (0.75 * (0.1804 - 0.1)) ** 2) ** 0.5
    assert result.estimates.disagreement.interval == pytest.approx((low, high), abs=5e-4)
    assert [group.strata.rows for group in result.groups] == [100_000, 100_000]
    assert result.corrected_pass_rate.value == pytest.approx(145 / 200)


def test_the_design_effect_of_large_items_does_not_overflow(labelled):
    """Ten rows that always share a verdict are worth one, so D is 10."""
    items = Column("question_id", [str(row // 10) for row in range(ROWS)])
    found = estimate.tally(study_of([*labelled, items], item=("question_id",)))
    assert pytest.approx(10, rel=1e-3) == found.traffic_design.D


@pytest.mark.parametrize("rows", [200_001, 230_000])
def test_too_many_records_are_refused_with_their_number_and_not_that_of_the_lines(rows):
    with pytest.raises(Refusal, match=f"has {rows:,} records, and the limit is 200,000"):
        read_text("judge,response\n" + 'pass,"two\nlines"\n' * rows)


def test_one_label_too_many_is_refused():
    human = Column("human", ["pass", "fail"] * 10_000 + ["pass"] + [""] * (ROWS - 20_001))
    with pytest.raises(Refusal, match="has 20,001 rows with both verdicts, and the limit is 20,000"):
        study_of([Column("judge", JUDGE), human])


def test_a_plan_whose_labels_could_not_be_read_is_refused():
    study = study_of([Column("judge", JUDGE)], budget=20_001)
    with pytest.raises(Refusal, match="budget is 20,001 labels, and the limit is 20,000"):
        plan.tally(study)
    few = study_of([Column("judge", ["pass", "fail"])])
    assert plan.tally(replace(few, settings=study.settings)).record.taken == 2
