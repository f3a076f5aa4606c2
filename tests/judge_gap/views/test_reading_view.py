import html
import json
import re

import pytest

from calc.errors import Question
from calc.grouping.selectors import select
from calc.read import parse
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import PAGE
from judge_gap.views.reading import render_line, render_stop
from tests.calc.read.reading import HUMAN, IDS, JUDGE, study, table
from tests.support import MARKUP, csv_of


def test_the_line_says_what_passes_and_what_was_left_out(command):
    printed = command("gap", table(("1", "0"), ("good", "bad")) + "ERROR,good\n").out
    assert "Read as judge: `judge`, pass = `1`; human: `human`, pass = `good`; 1 row left out (" in printed


def test_each_row_is_left_out_once_and_its_count_opens_it():
    found = study(table() + ",\n" * 2 + "ERROR,\n" * 3 + "pass,\n" * 2 + ",pass\npass,N/A\n")
    parts = found.account.reasons
    assert [part.rows for part in parts] == [1, 3, 2, 1]
    assert [int(select(found, part.selector).sum()) for part in parts] == [1, 3, 2, 1]


def test_the_command_prints_the_judges_side_by_side(command):
    printed = command("gap", csv_of(gpt4=JUDGE, claude=HUMAN, human=HUMAN), "--judge", "gpt4").out
    assert re.search(r"\| `claude` \| 10 \| 0.0 \|.*\| 0 \| 0 \| 100.0% \|", printed)
    assert re.search(r"\| `gpt4` \(shown here\) \| 10 \| \+10.0 \|.*\| 3 \| 2 \| 25.0% \|", printed)


def test_a_question_about_two_files_previews_both():
    work = Work((parse(csv_of(judge=JUDGE), "one.csv"), parse(csv_of(human=HUMAN), "two.csv")))
    with pytest.raises(Question) as asked:
        _ = work.study
    page = render_stop(asked.value, work, PAGE)
    assert re.findall(r"<caption>“(.*?)” begins", page) == ["one.csv", "two.csv"]
    assert json.loads(html.unescape(re.search(r"data-revise='(.*?)'", page)[1]))["typed"] == {
        "pair_by": "order"
    }


def test_names_and_values_stay_text():
    text = csv_of(
        id=IDS * 2,
        judge_model=[MARKUP] * 10 + ["other"] * 10,
        **{f"verdict {MARKUP}": JUDGE * 2},
        human=HUMAN * 2,
    )
    found = study(text, judge=f"verdict {MARKUP}", where=(("judge_model", MARKUP),))
    tag = re.search(r"<\w+", MARKUP)[0]
    assert tag not in render_line(Work((parse(text),), found.settings), PAGE)
    assert tag not in render_stop(
        Question(MARKUP, "pass_values", (MARKUP,), MARKUP), Work((parse(text),)), PAGE
    )


def test_the_command_prints_the_account_and_the_report_each_columns_role(command):
    text = table(id=IDS, topic=["law"] * 9 + ["art"]) + "ERROR,pass,r10,law\n"
    assert (
        "11 rows read = 9 counted + 0 merged + 2 left out."
        in command("gap", text, "--where", "topic=law").out
    )
    report = command("report", text, "--where", "topic=law").out
    assert "| Left out: another “topic” | 1 |" in report
    assert "| `id` | identifies rows | its name says so |" in report


def test_the_line_names_every_lookalike_and_the_item(command):
    others = {f"check_{name}": ["pass", "fail"] * 20 for name in "abcdefgh"}
    text = csv_of(judge=JUDGE * 4, human=[*HUMAN, *JUDGE] * 2, group=list(range(20)) * 2, **others)
    printed = command("gap", text, "--item", "group").out
    assert all(
        f"`{name}`" in printed.partition("Not read as a verdict:")[2].partition(".")[0] for name in others
    )
    assert "Rows with the same `group` are one item." in printed


def test_the_line_words_a_review_a_flipped_criterion_and_people_who_differ(command):
    review = command("gap", csv_of(judge=JUDGE, ok=HUMAN), "--agreed", "ok").out
    assert "human: `ok`, agreed with the judge = `1`;" in review
    criteria = csv_of(
        id=IDS * 2, criterion=["rude"] * 10 + ["clear"] * 10, judge=JUDGE * 2, human=HUMAN + JUDGE
    )
    assert (
        "on `rude`, pass and fail are the other way round" in command("gap", criteria, "--flip", "rude").out
    )
    panel = command("gap", csv_of(judge=JUDGE, human_1=HUMAN, human_2=JUDGE), "--flip", "human_2").out
    assert "in `human_1` pass = `1`, in `human_2` pass = `0`;" in panel


@pytest.mark.parametrize("column", ["verdict", "judge", "label"])
def test_compare_takes_the_first_file_for_the_old_judge_and_the_second_for_the_new(command, column):
    old, new = (csv_of(id=IDS, **{column: side}) for side in (JUDGE, HUMAN))
    for labels in (csv_of(id=IDS, human=HUMAN), csv_of(id=IDS, verdict=HUMAN)):
        found = command("compare", old, new, labels, "--format", "json").json
        assert (found["first"]["name"], found["fixed"], found["broken"]) == ("file1.csv", 5, 0)
    assert "as the new, but there are no human labels" in command("compare", old, new).err


def test_compare_still_joins_labels_to_one_file_of_two_judges(command):
    judges, labels = csv_of(id=IDS, judge_old=JUDGE, judge_new=HUMAN), csv_of(id=IDS, verdict=HUMAN)
    assert command("compare", judges, labels, "--judge", "judge_old", "--format", "json").json["fixed"] == 5


def test_agreement_reads_the_gaps_panel_by_group_and_leaves_out_what_the_gap_does(command):
    people = {f"human_{at}": [*HUMAN, -1] * 10 for at in (1, 2, 3)}
    text = csv_of(judge=[*JUDGE, 1] * 10, **people, topic=(["law", "art"] * 5 + ["law"]) * 10)
    assert command("agreement", text).err == command("gap", text).err != ""
    found = command("agreement", text, "--by", "topic", "--ignore=-1", "--format", "json").json
    assert (found["baseline"]["n"], found["baseline"]["judge_human"]["value"]) == (100, 0.5)
    assert {group["label"]: group["judges"]["judge"] for group in found["groups"]} == {
        "art": {"a": 20, "b": 10, "c": 10, "d": 10},
        "law": {"a": 20, "b": 20, "c": 10, "d": 0},
    }
    assert found["n"] == command("gap", text, "--ignore=-1", "--format", "json").json["n"] == 100


def test_agreement_leaves_out_a_minus_one_among_scores(command):
    text = csv_of(judge=[5, 4, 1, 2, -1] * 4, human=[5, 3, 1, 2, 4] * 4)
    found = command("agreement", text, "--format", "json").json
    assert (found["n"], found["percent"]["value"]) == (16, 0.75)


def test_an_old_judge_that_passes_everything_is_still_a_judge(command):
    text = csv_of(judge_old=[1] * 10, judge_new=HUMAN, human=HUMAN)
    assert (
        command("compare", text, "--against", "judge_new", "--judge", "judge_old", "--format", "json").json[
            "fixed"
        ]
        == 4
    )
    assert "--judge judge_old" in command("gap", text).err


def test_the_line_says_that_a_bare_1_passes_and_how_to_turn_it(command):
    text = "judge,human label\n1,1\n1,0\n1,0\n0,0\n"
    said = "`1` is read as a pass in `judge` and `human label`. If it marks a fault, add"
    assert f"{said} `--flip 'judge,human label'`." in command("gap", text).out
    assert "marks a fault" not in command("gap", text, "--flip", "judge,human label").out
    assert "marks a fault" not in command("gap", "judge_pass,human\n1,pass\n0,fail\n").out
