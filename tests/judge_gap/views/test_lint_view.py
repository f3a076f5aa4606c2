import pytest
from markupsafe import escape

from calc.lint import lists
from calc.read import parse
from judge_gap import bridge, reference
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import MARKDOWN, PAGE, render
from judge_gap.serving.request import Request
from judge_gap.views.answer import answer
from tests.support import csv_of

RUBRIC = "### Tone\nThe reply is <i>good</i>.\n### Dates\nIt names a date.\n### Date\nIt names no date."


def test_the_commands_json(command):
    found = command("lint", RUBRIC, "--format", "json").json
    assert [criterion["name"] for criterion in found["criteria"]] == ["Tone", "Dates", "Date"]
    assert [(each["check"], each["criteria"], each["words"]) for each in found["findings"]] == [
        ("vague-quality", [0], ["good"]),
        ("overlap", [1, 2], ["date", "name"]),
    ]


def test_with_a_table_criteria_have_records_and_unknown_ones_are_named(command):
    table = csv_of(judge=[0, 0, 0, 1], human=[1, 0, 0, 1], criterion=["tone", "Tone", "Privacy", ""])
    found = command("lint", RUBRIC, table, "--format", "json").json
    assert found["criteria"][0]["record"] == {"rows": 2, "k": 1, "n": 2, "misses": 0, "false_alarms": 1}
    assert found["not_in_rubric"] == ["Privacy"]


def test_a_table_without_labels_still_names_what_the_rubric_lacks(command):
    text = command("lint", RUBRIC, csv_of(judge=["fail", "pass"], criterion=["Privacy", ""])).out
    assert "The judge cites `Privacy`, which the rubric lacks" in text


def test_an_empty_rubric_is_refused(command):
    refused = command("lint", " \n")
    assert refused.status == 2
    assert "empty" in refused.err


@pytest.mark.parametrize(
    ("rubric", "said"), [(" ", "Paste yours"), ("a\n" * 10**6, "the limit is")], ids=["empty", "long"]
)
def test_the_page_shows_no_table_for_a_fault_of_the_rubric(rubric, said):
    page = bridge.show(Request("lint", (parse(csv_of(judge="10", human="11")),), rubric=rubric))["html"]
    assert said in page
    assert "<table" not in page


def test_words_are_marked_and_markup_stays_text():
    page = answer("lint", Work(rubric=RUBRIC)).render(PAGE)
    assert '&lt;i&gt;<mark class="vague-quality" title="vague-quality">good</mark>&lt;/i&gt;' in page


def test_an_overlap_prints_both_sets():
    rubric = "Answers are factually correct\nThe answer is correct and complete"
    text = answer("lint", Work(rubric=rubric)).render(MARKDOWN)
    assert (
        "`{answer, correct, factual}` and `{answer, complete, correct}` give Dice = 2·2/(3 + 3) = 0.67"
        in text
    )
    assert "overlap or contradict" in text


def test_the_spec_prints_every_listed_phrase():
    page = render("spec/lint", PAGE, **reference.context())
    listed = [value for name, value in vars(lists).items() if name.isupper() and isinstance(value, tuple)]
    for phrases in (*listed, *lists.REWARDS.values()):
        assert [phrase for phrase in phrases if escape(phrase) not in page] == []


def test_what_was_set_aside_is_listed_with_its_lines_and_left_out_of_the_quotation():
    rubric = (
        "Pass a helpful reply.\n\nQuestion: <b>When?</b>\nLabel: PASS\n\n"
        "Fail a reply to {{ a }} that is rude."
    )
    text = answer("lint", Work(rubric=rubric)).render(MARKDOWN)
    assert "| 3–4 | an example | Question: " in text
    page = answer("lint", Work(rubric=rubric)).render(PAGE)
    assert page.count("&lt;b&gt;When?") == 1
    assert "[…]" in page


def test_where_nothing_was_checked_it_never_says_no_finding(command):
    for rubric, why in [
        ("{reply}\nRespond with PASS or FAIL.", "no criterion was found"),
        ("Grade the reply.\n{rubric}", "What `{rubric}` will hold is not in the text"),
        ("返信に日付がありますか", "The word lists are English"),
    ]:
        text = answer("lint", Work(rubric=rubric)).render(MARKDOWN)
        assert "Nothing was checked" in text
        assert why in text
        assert "no finding" not in text.lower()
    found = command("lint", "{reply}\nRespond with PASS or FAIL.", "--format", "json").json
    assert found["checked"] == 0
    assert found["set_aside"] == [{"reason": "data", "span": [0, 7]}, {"reason": "output", "span": [8, 34]}]


def test_criteria_go_by_the_rubrics_own_numbers_and_rubrics_by_their_keys():
    assert "| R4. Price |" in answer("lint", Work(rubric="R2. Tone: x\nR4. Price: y")).render(MARKDOWN)
    two = "a:\n  prompt: |\n    Is it dated?\nb:\n  prompt: |\n    Is it priced?"
    text = answer("lint", Work(rubric=two)).render(MARKDOWN)
    assert "holds 2 rubrics" in text
    assert "| `b`: 2. Is it priced? |" in text
