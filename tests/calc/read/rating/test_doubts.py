"""Values that do not say which passes, and choices that belong to one column."""

import pytest

from calc.data.ratings import Missing
from calc.errors import Question, Refusal
from tests.calc.read.reading import (
    COUNTS,
    HUMAN,
    IDS,
    JUDGE,
    as_proposed,
    counts,
    offered,
    question,
    study,
    table,
    worded,
)
from tests.support import csv_of


def test_one_and_two_are_scores_unless_a_name_or_the_other_side_says_otherwise():
    ours, theirs = worded(JUDGE, 1, 2), worded(HUMAN, 1, 2)
    assert question(csv_of(judge=ours, human=theirs)).setting == "pass_at"
    assert question(csv_of(judge=ours, human=theirs, answer_1=IDS, answer_2=IDS)).setting == "pass_values"
    assert (
        counts(csv_of(judge_winner=ours, human=theirs))
        == counts(csv_of(judge=ours, human=worded(HUMAN, "A", "B")))
        == COUNTS
    )


def test_a_number_that_is_left_out_of_a_pair_is_a_tie_and_votes():
    text = "judge_winner,rater1,rater2,rater3\n1,1,0,0\n2,2,2,1\n1,1,1,2\n"
    assert study(text, pass_values="1", fail_values="2", ignore_values="0").human.codes[0] == Missing.TIE


def test_a_preference_from_one_to_two():
    text = csv_of(judge_preference=worded(JUDGE, 1.2, 1.51), human_preference=worded(HUMAN, 1, 2))
    assert counts(text + "1.5,1\n") == COUNTS


def test_none_is_a_class_beside_other_classes():
    assert "none" in question(table(human=("none", "severe"))).choices
    assert counts(table(human=("none", "severe")), pass_values="none") == COUNTS


def test_a_long_value_that_many_rows_share_is_not_dropped_as_stray():
    partly = "Right in part, but the price is missing"
    assert partly in question(table() + f'"{partly}",pass\n' * 3).choices


def test_a_letter_among_scores_is_no_verdict():
    assert counts(table(human=("5", "1")) + "pass,c\n", pass_at=3) == COUNTS


def test_a_threshold_belongs_to_its_column():
    text = csv_of(gpt4=worded(JUDGE, 0.9, 0.1), claude=worded(JUDGE, 5, 2), human=worded(HUMAN, 4, 1))
    chosen = {"threshold": {"gpt4": "0.5", "human": "3"}}
    assert counts(text, judge="gpt4", **chosen) == COUNTS
    assert question(text, judge="claude", **chosen).raters == ("claude",)
    assert question(text, judge="claude", pass_at=0.5).raters == ("claude",)


def test_a_threshold_belongs_to_its_judge_where_judges_are_rows():
    scores = worded(JUDGE, 0.9, 0.1) + worded(JUDGE, 5, 2)
    text = csv_of(id=IDS * 2, judge_model=sorted("xy" * 10), score=scores, human=HUMAN * 2)
    assert question(text, judge="x").answer("0.5").settings == {"threshold": {"x": "0.5"}}
    assert study(text, judge="x", threshold={"x": "0.5"}).side_by_side["y"] is None


def test_a_choice_stays_with_its_column_in_a_join_and_reaches_no_other():
    ours, theirs = csv_of(id=IDS, score=worded(JUDGE, 0.9, 0.1)), csv_of(id=IDS, score=worded(HUMAN, 5, 1))
    assert question(ours, theirs, threshold={"score": "0.5"}).raters == ("human.score",)
    assert counts(ours, theirs, threshold={"score": "0.5", "human.score": "3"}) == COUNTS


def test_flipping_what_is_not_there_is_not_ignored():
    assert "“jugde”" in question(table(), flip="jugde").cause


def test_a_threshold_for_what_is_not_there_is_not_ignored():
    asked = question(csv_of(score=[1, 5, 4, 2], human=[0, 1, 1, 0]), pass_at=2, threshold={"scroe": "4"})
    assert ("“scroe”" in asked.cause, asked.setting) == (True, "threshold")


@pytest.mark.parametrize("mark", ["NA", "NaN", "null", "None", "<NA>", "#N/A", "-", "TODO"])
def test_a_label_that_stands_for_an_empty_cell_is_yet_to_be_given(mark):
    found = study(csv_of(judge=[*JUDGE, 1, 1, 0, 1], human=[*HUMAN, mark, mark, mark, "skip"]))
    assert found.unlabelled.tolist() == [False] * 10 + [True] * 3 + [False]


def test_a_review_of_the_verdict_is_turned_into_a_label():
    accepted = [int(judge == human) for judge, human in zip(JUDGE, HUMAN, strict=True)]
    for name in ("is_accepted", "human_agrees", "judge_was_right"):
        assert as_proposed(csv_of(verdict=JUDGE, **{name: accepted})) == (1, COUNTS)


def test_labels_that_all_disagree_may_be_corrections():
    corrections = ["" if judge == human else human for judge, human in zip(JUDGE, HUMAN, strict=True)]
    assert list(offered(csv_of(judge=JUDGE, human=corrections)).values()) == [COUNTS, (0, 3, 2, 0)]


def test_the_mean_of_a_panel_is_no_voter():
    found = study(csv_of(judge=JUDGE, human_1=HUMAN, human_2=HUMAN, human_mean=HUMAN))
    assert (found.human.columns, found.people) == (("human_mean",), ("human_1", "human_2"))


def test_every_rater_has_a_scale_before_anything_passes():
    text = csv_of(
        gpt4=[1, 5, -1, 3], claude=["A", "B", "tie", "A"], rater1=list("xyzx"), rater2=[1, 0, 1, ""]
    )
    scales = {
        name: (rater.ratings.scale.kind, rater.ratings.scale.levels)
        for name, rater in study(text).raters.items()
    }
    assert scales["gpt4"] == ("ordered", ("1", "3", "5"))
    assert [scales[name][0] for name in ("claude", "rater1", "rater2")] == ["pair", "classes", "two values"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("judge,human\nERROR,pass\nERROR,fail\n", "the judge's cell says error"),
        ("id,judge\n1,pass\n2,fail\n", "no column is named as human labels"),
    ],
)
def test_a_table_that_lacks_a_side_says_so(text, cause):
    with pytest.raises((Question, Refusal), match=cause):
        counts(text)


def test_a_stroke_is_no_verdict():
    assert counts(table() + "pass,/\n" * 2 + "pass,\\\n" * 2) == COUNTS
