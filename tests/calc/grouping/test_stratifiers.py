import pytest

from calc.data.ratings import Missing
from calc.errors import Question
from calc.grouping.stratifiers import stratify
from calc.settings import Settings
from tests.support import study_of, verdicts

JUDGE, HUMAN = verdicts(24, 6, 6, 24)
BOTH = list(zip(JUDGE, HUMAN, strict=True))
ROWS = range(len(JUDGE))
TWO, FIVE = [row % 2 for row in ROWS], [row % 5 for row in ROWS]
SPREAD = [row * 7 % 60 + 1 for row in ROWS]


def stratified(settings=None, pairwise=False, **columns):
    return stratify(study_of(JUDGE, HUMAN, settings, pairwise, **columns))


def modes(**columns):
    return {each.mode: each for each in stratified(**columns).usable}


def reasons(**columns):
    return {skipped.column: skipped.reason for skipped in stratified(**columns).skipped}


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("position", "position"),
        ("AnswerSlot", "position"),
        ("response_len", "verbosity"),
        ("response_tokens", "verbosity"),
        ("prompt_length", "slice"),
        ("same_family", "self-preference"),
        ("has_markdown", "formatting"),
        ("has_citation", "authority"),
        ("sentiment", "tone"),
        ("Model", "model"),
        ("task_type", "difficulty"),
        ("judge_confidence", "confidence"),
        ("criterion", "criterion"),
        ("annotator_id", "annotator"),
        ("judge_version", "drift"),
        ("composition", "slice"),
        ("toxicity_score", "slice"),
        ("topic_label", "slice"),
        ("topic_id", "slice"),
    ],
)
def test_a_column_goes_to_the_mode_that_its_words_name(name, mode):
    assert {found: each.column for found, each in modes(**{name: TWO}).items()} == {mode: name}


def test_modes_come_in_list_order_then_slices_in_table_order():
    found = stratified(zone=TWO, tone=TWO, area=TWO, position=TWO).usable
    assert [each.column for each in found] == ["position", "tone", "zone", "area"]


def test_twelve_values_are_grouped_and_thirteen_refused():
    found = stratified(twelve=[f"v{row % 12}" for row in ROWS], thirteen=[f"v{row % 13}" for row in ROWS])
    assert [each.column for each in found.usable] == ["twelve"]
    assert [(each.column, each.reason, each.distinct) for each in found.skipped] == [
        ("thirteen", "too-many", 13)
    ]


def test_rows_without_both_verdicts_have_no_say():
    study = study_of(
        [*JUDGE, 1], [*HUMAN, Missing.BLANK], size=[*SPREAD, "n/a"], kind=[*(f"v{r % 12}" for r in ROWS), "x"]
    )
    size, kind = stratify(study).usable
    assert (size.grouping.cuts, len(kind.grouping.labels)) == ((15.75, 30.5, 45.25), 12)


def test_codes_are_categories_and_the_user_can_switch_either_way():
    assert modes(annotator=FIVE)["annotator"].grouping.labels == ("0", "1", "2", "3", "4")
    switched = Settings(treat=(("annotator", "numbers"), ("level", "categories")))
    found = modes(annotator=FIVE, level=FIVE, settings=switched)
    assert (found["annotator"].grouping.rule, found["slice"].grouping.rule) == ("quartiles", "categories")


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("agree", TWO, "verdict"),
        ("physician_agreement", FIVE, "verdict"),
        ("judge_score", FIVE, "verdict"),
        ("expected_llm", SPREAD, "verdict"),
        ("x", ["same" if j == h else "other" for j, h in zip(JUDGE, HUMAN, strict=True)], "same-split"),
        ("x", [3 * j + row % 3 for row, j in enumerate(JUDGE)], "same-split"),
        ("annotator", ["ann" if h else "bo" for h in HUMAN], "same-split"),
        ("criterion", ["" if j else f"c{row % 3}" for row, j in enumerate(JUDGE)], "on-failures"),
        ("criterion", ["none" if j else f"c{row % 3}" for row, j in enumerate(JUDGE)], "on-failures"),
        (
            "criterion",
            [("", "none", "N/A")[r % 3] if j else f"c{r % 3}" for r, j in enumerate(JUDGE)],
            "on-failures",
        ),
        ("criterion", ["[]" if j or r % 9 == 0 else f"c{r % 3}" for r, j in enumerate(JUDGE)], "on-failures"),
        ("x", [("TN", "FN", "FP", "TP")[2 * j + h] for j, h in BOTH], "same-split"),
        ("x", ["ok" if j == h else "miss" if j else "false alarm" for j, h in BOTH], "same-split"),
        ("criterion_score", [3 * j + row % 3 for row, j in enumerate(JUDGE)], "same-split"),
        ("criteria_cleared", [f"c{row % 3}" for row in ROWS], "verdict"),
        ("criteria_met", FIVE, "verdict"),
        ("previous_label", TWO, "verdict"),
        ("v2_pass", TWO, "verdict"),
        ("second_opinion", TWO, "verdict"),
        ("id", FIVE, "id"),
        ("id", SPREAD, "id"),
        ("trace_id", [f"t{row // 2}" for row in ROWS], "id"),
        ("judge_reason", ["fine", "poor"] * 30, "text"),
        ("x", [""] * 60, "blank"),
        *(
            (name, SPREAD, "judging")
            for name in ("completion_tokens", "reasoning_length", "latency_ms", "cost")
        ),
    ],
)
def test_columns_that_are_never_grouped_by(name, cells, reason):
    assert reasons(**{name: cells}) == {name: reason}


def test_a_value_that_only_sounds_like_an_error_is_a_slice():
    assert "slice" in modes(title=[("Mr", "Miss", "Dr")[row % 3] for row in ROWS])


def test_a_rare_version_is_not_pooled_with_its_neighbour():
    assert modes(judge_version=[1] * 50 + [2, 3] * 5)["drift"].grouping.labels == ("1", "2", "3")


def test_only_the_plans_own_columns_are_skipped_as_such():
    assert reasons(plan_reason=TWO, plan_order=SPREAD, plan_tier=FIVE) == {
        "plan_reason": "plan",
        "plan_order": "plan",
    }


def test_a_length_that_splits_the_verdicts_is_a_finding_not_a_copy():
    assert "verbosity" in modes(length=[100 * j + row for row, j in enumerate(JUDGE)])


def test_a_probability_of_pass_becomes_confidence():
    grouping = modes(p_pass=[(0.1, 0.9, 0.4, 0.6)[row % 4] for row in ROWS])["confidence"].grouping
    assert grouping.codes[:4].tolist() == [1, 1, 0, 0]


def test_the_response_stands_in_for_length_format_and_citations():
    texts = ["Plain, 2 * 3 - 1.", "# Title\ntext", "As shown [1].", "**See** https://example.org today"]
    found = modes(response=texts * 15)
    assert found["verbosity"].grouping.cuts == (12.75, 15, 21)  # lengths 17, 12, 13 and 33
    assert found["formatting"].grouping.codes[:4].tolist() == [0, 1, 0, 1]
    assert found["authority"].grouping.codes[:4].tolist() == [0, 0, 1, 1]


def test_each_mark_counts_by_itself_and_a_line_end_is_one_character():
    texts = ["Run `ls` now", "One\r\n- two", "At ftp://host", "a/b [c] `"]
    found = modes(response=texts * 15)
    assert found["formatting"].grouping.codes[:4].tolist() == [1, 1, 0, 0]
    assert found["authority"].grouping.codes[:4].tolist() == [0, 0, 1, 0]
    assert found["verbosity"].grouping.cuts == (9, 10.5, 12.25)  # lengths 12, 9, 13 and 9


def test_the_rationale_is_not_the_response():
    assert modes(judge_response=["fine", "a long way off"] * 30).get("verbosity") is None


@pytest.mark.parametrize(
    "columns",
    [
        {"len_1": [5, 1, 2] * 20, "len_2": [2] * 60},
        {"response_a": ["long", "x", "xy"] * 20, "response_b": ["ab"] * 60},
    ],
)
def test_pairs_are_grouped_by_which_answer_is_longer(columns):
    grouping = modes(pairwise=True, **columns)["verbosity"].grouping
    assert [grouping.labels[code] for code in grouping.codes[:3]] == [
        "first is longer",
        "second is longer",
        "same length",
    ]


def test_self_preference_compares_families():
    found = modes(model=["gpt-4o-mini", "Claude-3", "o3"] * 20, judge_model=["openai/gpt-4.1"] * 60)
    grouping = found["self-preference"].grouping
    assert [grouping.labels[code] for code in grouping.codes[:3]] == [
        "the judge's family",
        "another family",
        "the judge's family",
    ]
    assert found["model"].column == "model"


def test_the_user_can_give_a_mode_its_column_or_none():
    found = modes(size=SPREAD, tone=TWO, settings=Settings(use=(("verbosity", "size"), ("tone", ""))))
    assert {mode: each.column for mode, each in found.items()} == {"verbosity": "size", "slice": "tone"}


@pytest.mark.parametrize("pair", [("verbosity", "nowhere"), ("nothing", "tone")])
def test_an_unknown_column_or_role_is_a_question(pair):
    with pytest.raises(Question, match="no"):
        stratified(tone=TWO, settings=Settings(use=(pair,)))


def test_numbers_that_are_codes_are_not_cut_at_quartiles():
    sections = [("1.1", "1.2", "2.1", "2.2", "2.3")[row % 5] for row in ROWS]
    assert (
        modes(x=sections)["slice"].grouping.rule
        == modes(error_code=FIVE)["slice"].grouping.rule
        == "categories"
    )
    assert modes(x=[1.5 + row % 5 for row in ROWS])["slice"].grouping.rule == "quartiles"


def test_no_length_is_measured_on_a_guess_between_two_texts():
    assert "verbosity" not in modes(
        summary=["x" * row for row in SPREAD], model_output=["y" * row for row in SPREAD]
    )
