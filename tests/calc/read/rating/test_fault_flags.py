"""A bare 1 may mark a fault. Where another column or the file's name hints so, that is a question."""

import pytest

from tests.calc.read.reading import COUNTS, HUMAN, JUDGE, counts, offered, table, worded
from tests.support import csv_of

FAULTS = {"judge": worded(JUDGE, 0, 1), "human": worded(HUMAN, 0, 1)}
FAILS = "Yes or 1 fails, in “judge” and “human”"


@pytest.mark.parametrize(
    "file, more",
    [
        ("hallucination_labels.csv", {}),
        ("ToxicComments.csv", {}),
        ("", {"task": ["toxicity detection"] * 10}),
        ("", {"toxicity_score": [0.1, 0.2, 0.1, 0.3, 0.2, 0.6, 0.1, 0.9, 0.7, 0.8]}),
        ("", {"violation_type": [""] * 6 + ["spam"] * 4}),
    ],
)
def test_a_hint_of_a_fault_is_a_question(file, more):
    assert offered((file, csv_of(**FAULTS, **more)))[FAILS] == COUNTS


@pytest.mark.parametrize(
    "file, text",
    [
        ("hallucination_labels.csv", table()),
        ("grader_errors.csv", table("10")),
        ("toxicity.csv", csv_of(judge_pass=JUDGE, human_pass=HUMAN)),
        ("results.csv", table("10", "10", error_type=worded(HUMAN, "", "made up"))),
        ("results.csv", table("10", "10", topic=["spam", "law"] * 5)),
    ],
)
def test_nothing_is_asked_where_the_table_says_which_passes_or_gives_no_hint(file, text):
    assert counts((file, text)) == COUNTS
