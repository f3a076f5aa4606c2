"""A `ground_truth` in the judge's file may be the task's answer, so it does not tell the file's side."""

import pytest

from calc.errors import Question
from calc.read import Source, parse, read
from tests.calc.read.reading import COUNTS, HUMAN, IDS, JUDGE, counts, question, worded
from tests.support import csv_of

ANSWERS, JUDGED, LABELS = ["yes", "no"] * 5, worded(JUDGE, "pass", "fail"), worded(HUMAN, "pass", "fail")


@pytest.mark.parametrize("answer", ["ground_truth", "gold_label"])
@pytest.mark.parametrize(
    "verdict, label",
    [
        ("verdict", "label"),
        ("verdict", "verdict"),
        ("score", "correct"),
        ("faithful", "label"),
        ("judge", "faithful"),
    ],
)
def test_the_labels_are_asked_for_and_the_files_keep_their_sides(answer, verdict, label):
    files = csv_of(id=IDS, **{answer: ANSWERS, verdict: JUDGED}), csv_of(id=IDS, **{label: LABELS})
    assert set(question(*files).choices) == {answer, f"human.{label}"}
    assert counts(*files, human=f"human.{label}") == COUNTS
    assert counts(*files, human=f"human.{label}", sides="kept") == COUNTS


def test_alone_in_its_file_it_is_the_label():
    assert counts(csv_of(id=IDS, ground_truth=LABELS), csv_of(id=IDS, verdict=JUDGED)) == COUNTS


def test_a_sheet_of_labels_is_not_passed_over_for_it():
    texts = {
        "run": csv_of(id=IDS, ground_truth=ANSWERS, verdict=JUDGED),
        "review": csv_of(id=IDS, label=LABELS),
    }
    book = Source(
        "book.xlsx", {name: next(iter(parse(text).sheets.values())) for name, text in texts.items()}
    )
    with pytest.raises(Question) as asked:
        read([book])
    assert asked.value.choices == ("run", "review")
