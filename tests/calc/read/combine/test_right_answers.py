"""A `ground_truth` in the judge's file may be the task's answer, so it does not tell the file's side."""

import pytest

from calc.errors import Question
from calc.read import Source, parse, read
from tests.calc.read.reading import COUNTS, HUMAN, IDS, JUDGE, as_proposed, counts, offered, question, worded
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
    assert as_proposed(*files) == as_proposed(*files, sides="kept") == (1, COUNTS)
    assert offered(*files)[f"The labels are in “{answer}”"] == (4, 3, 1, 2)


@pytest.mark.parametrize(
    "labels",
    [[{"rater1": LABELS, "rater2": LABELS}], [{"human": LABELS}], [{"label": LABELS}, {"label": LABELS}]],
)
def test_it_neither_outranks_a_panel_nor_votes_with_it(labels):
    judged = csv_of(id=IDS, ground_truth=ANSWERS, judge=JUDGED)
    assert as_proposed(judged, *(csv_of(id=IDS, **columns) for columns in labels)) == (1, COUNTS)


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


def test_in_one_table_it_does_not_outrank_a_persons_column():
    text = csv_of(ground_truth=ANSWERS, judge=JUDGED, human_faithful=LABELS)
    assert question(text).choices == ("ground_truth", "human_faithful")
