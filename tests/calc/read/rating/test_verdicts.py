import pytest

from calc.data.ratings import FAIL, PASS, Missing
from calc.data.table import Column
from calc.errors import Refusal
from calc.read.rating.humans import vote
from calc.read.rating.raters import ColumnRater
from calc.settings import Settings
from tests.calc.read.reading import COUNTS, HUMAN, JUDGE, counts, counts_of, question, study, table, worded
from tests.support import csv_of

JUDGE_FLIPPED = (2, 1, 4, 3)


def read_verdicts(column, settings):
    return ColumnRater(column.name, None, column, settings).verdicts


def codes(*cells, **settings):
    return read_verdicts(Column("judge", cells), Settings(**settings)).codes.tolist()


@pytest.mark.parametrize(
    "pair",
    [
        *(("yes", "no"), ("TRUE", "false"), ("1", "0"), ("1.0", "0.0"), ("1,0", "0,0"), ("+1", "-1")),
        *(("CORRECT", "INCORRECT"), ("C", "I"), ("good", "bad"), ("✓", "✗"), ("✔️", "❌"), ("Y", "N")),
        *(
            (" Pass ", "FAIL."),
            ("**PASS**", "[[FAIL]]"),
            ("✅ Pass", "❌ Fail"),
            ("relevant", "not_relevant"),
        ),
        *(("WAHR", "FALSCH"), ("factual", "hallucinated")),
    ],
)
def test_known_pairs_on_either_side(pair):
    assert counts(table(judge=pair)) == counts(table(human=pair)) == COUNTS


def test_what_is_no_verdict_is_missing_by_reason():
    cells = [
        "pass",
        "fail",
        "",
        "ERROR",
        "N/A",
        "unknown",
        "Error: rate limit hit on the second try",
        "#REF!",
    ]
    assert codes(*cells) == [PASS, FAIL, Missing.BLANK, *[Missing.NO_VERDICT] * 5]
    sentence = "Yes, this would pass if it were shorter"
    assert codes("pass", "fail", sentence, sentence, "pas") == [PASS, FAIL, *[Missing.STRAY] * 3]


def test_a_value_that_recurs_is_a_question():
    text = table() + "partial,pass\npartial,fail\n"
    asked = question(text)
    assert (asked.setting, asked.raters[0], asked.choices) == (
        "pass_values",
        "judge",
        ("pass", "fail", "partial"),
    )
    assert asked.sorted_so_far == {"pass": "pass_values", "fail": "fail_values"}
    assert counts(text, ignore_values=("partial",)) == COUNTS
    assert counts(text, pass_values=("pass",), fail_values=("fail",)) == COUNTS
    assert counts(text, pass_values=("pass",)) == counts(text, fail_values=("partial",)) == (4, 3, 3, 2)
    assert counts(text, pass_values=("partial",)) == (5, 4, 2, 1)


def test_one_unknown_word_is_a_question_when_nothing_else_fails():
    text = "judge,human\nCORRECT,pass\nCORRECT,pass\nMYTH,fail\nERROR,fail\n"
    assert question(text).choices == ("CORRECT", "MYTH")
    assert counts(text, pass_values=("correct",)) == (2, 0, 0, 1)


def test_inspects_partial_and_no_answer_are_asked_about():
    assert set(question(table(judge=("C", "I")) + "P,pass\nN,fail\n").choices) == {"C", "I", "P", "N"}


def test_a_value_can_be_given_for_one_column():
    text = table(("1", "0"), ("1", "0"))
    assert counts(text, pass_values=("judge=0",)) == counts(text, flip=("judge",)) == JUDGE_FLIPPED
    assert counts(text, pass_values=("0",)) == (1, 2, 3, 4)


def test_a_word_sorted_for_one_column_is_not_asked_about_again():
    text = table(("up to par", "meh"), ("up to par", "meh"))
    assert counts(text, pass_values=("judge=up to par",), fail_values=("judge=meh",)) == COUNTS


def test_a_value_cannot_both_pass_and_fail():
    with pytest.raises(Refusal, match="two meanings"):
        counts(table(), pass_values=("pass",), fail_values=("pass",))


def test_a_column_named_for_failure_is_a_question():
    text = csv_of(judge_flagged=[1 - bit for bit in JUDGE], human=HUMAN)
    assert question(text).raters[0] == "judge_flagged"
    assert counts(text, flip=("judge_flagged",)) == counts(text, pass_values=("judge_flagged=0",)) == COUNTS


@pytest.mark.parametrize(
    "high, low, proposal",
    [("5", "1", "4"), ("4", "1", "3"), ("0.9", "0,1", "0.5"), ("9/10", "1/10", "6"), ("80%", "20%", "50")],
)
def test_scores_need_a_threshold_and_one_is_proposed(high, low, proposal):
    text = table(judge=(high, low))
    asked = question(text)
    assert (asked.setting, asked.proposal) == ("pass_at", proposal)
    assert counts(text, pass_at=float(proposal)) == COUNTS


def test_a_score_on_the_threshold_passes():
    found = read_verdicts(Column("judge", ["2.99", "3", "4.25", "ERROR"]), Settings(pass_at=3))
    assert found.codes.tolist() == [FAIL, PASS, PASS, Missing.NO_VERDICT]
    assert found.scores[:3].tolist() == [2.99, 3, 4.25]


def test_two_scales_need_two_thresholds():
    text = table(("0.9", "0.2"), ("5", "2"))
    assert question(text, pass_at=0.5).setting == "human_pass_at"
    assert counts(text, pass_at=0.5, human_pass_at=4) == COUNTS


def test_one_threshold_serves_two_columns_on_one_scale():
    assert counts(table(("5", "1"), ("4", "3")), pass_at=4) == COUNTS


@pytest.mark.parametrize(
    "pair", [("A", "B"), ("1", "2"), ("model_a", "model_b"), ("Response 1", "Response 2")]
)
def test_pairwise_verdicts_pass_when_the_first_answer_wins(pair):
    found = study(
        table(pair, ("1", "2")) + f"tie,1\n{pair[0]},0\n", pass_values=("human=1",), fail_values=("human=2",)
    )
    assert (counts_of(found), found.pairwise) == (COUNTS, True)
    assert (found.judge.codes[-2], found.human.codes[-1]) == (Missing.TIE, Missing.TIE)


def test_zero_one_and_two_are_scores_where_the_names_say_so():
    text = csv_of(judge_score=[*worded(JUDGE, 2, 1), 0], human_score=[*worded(HUMAN, 2, 0), 1])
    assert question(text).setting == "pass_at"
    assert counts(text, pass_at=2) == (4, 3, 2, 2)


def test_which_answer_a_zero_names_is_a_question():
    text = table(("A", "B"), ("0", "1"))
    assert question(text).raters[0] == "human"
    assert counts(text, pass_values=("0",)) == COUNTS


@pytest.mark.parametrize(
    "ballots, expected",
    [
        ("A A B", PASS),
        ("B _ _", FAIL),
        ("A B _", Missing.SPLIT_VOTE),
        ("A tie _", Missing.SPLIT_VOTE),
        ("A B tie", Missing.SPLIT_VOTE),
        ("A tie tie", Missing.TIE),
        ("A ERROR _", PASS),
        ("_ _ _", Missing.BLANK),
    ],
)
def test_the_strict_majority(ballots, expected):
    panel = [Column("rater", [ballot.strip("_"), "A", "B"]) for ballot in ballots.split()]
    assert vote([read_verdicts(column, Settings()) for column in panel]).codes[0] == expected


def test_a_panel_may_mix_words_and_scores():
    text = "judge,annotator1,annotator2\n4,yes,5\n1,no,2\n3,no,1\n"
    assert counts(text, pass_at=3) == (1, 1, 0, 1)
