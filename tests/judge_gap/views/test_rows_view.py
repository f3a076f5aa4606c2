import csv
import io
import json
import re
from pathlib import Path

import pytest

from calc.errors import Refusal
from calc.read import parse, read_text
from judge_gap import bridge
from judge_gap.inputs.reviewing import reviewed
from judge_gap.inputs.work import Work
from judge_gap.serving.request import Request
from tests.support import MARKUP, csv_of

LONG = "It goes on.\n\n```\n" * 2000 + "The end."
TABLE = csv_of(
    response=["fine", LONG, "=1+1", MARKUP, "late"],
    outcome=list("vwxyz"),
    judge=["pass", "pass", "fail", "pass", "ERROR"],
    human=["pass", "fail", "pass", "fail", "fail"],
)
FROZEN = json.loads((Path(__file__).parents[1] / "formats/samples/reviews-v1.json").read_text("utf-8"))
REVIEWS = json.dumps(FROZEN["reviews"])


def ask(task, asked=None, table=FROZEN["table"], view="rows", **details):
    return bridge.rows(Request(view, (parse(table),), reviews=REVIEWS), task, asked=asked or {}, **details)


def test_the_csv_has_every_column_uncut_and_no_formula(command):
    rows = list(csv.DictReader(io.StringIO(command("rows", TABLE, "--format", "csv").out)))
    assert list(rows[0]) == ["response", "outcome", "judge", "human", "file_row", "outcome_2"]
    assert [row["response"] for row in rows] == [LONG, "'=1+1", MARKUP]
    assert [(row["file_row"], row["outcome_2"]) for row in rows] == [
        ("3", "miss"),
        ("4", "false-alarm"),
        ("5", "miss"),
    ]


@pytest.mark.parametrize(
    ("show", "rows"),
    [("misses", [3, 5]), ("false-alarms", [4]), ("unanswered", [6]), ("all", [2, 3, 4, 5, 6])],
)
def test_show_picks_the_kind(command, show, rows):
    assert [
        row["row"] for row in command("rows", TABLE, "--show", show, "--format", "json").json["rows"]
    ] == rows


def test_markdown_fences_a_whole_text(command):
    text = command("rows", TABLE).out
    assert text.startswith("**3 disagreements**.")
    assert f"````\n{LONG}\n````" in text
    assert "<img" not in text.replace("\\<img", "")


def test_without_labels_only_all_rows_can_be_listed(command):
    table = "response,judge\nfine,pass\nbad,fail\n"
    assert command("rows", table).status == 2
    assert command("rows", table, "--show", "all", "--format", "json").json["n"] == 2
    assert ask("page", table=table)["query"]["show"] == "all"


def test_the_page_shows_a_whole_text_as_text():
    html = ask("page", table=TABLE)["html"]
    assert LONG in html
    assert "&lt;img" in html
    assert "<img" not in html


def test_a_pairs_answers_stand_side_by_side():
    html = ask("page", table="response_a,response_b,judge,human\nthis,that,A,B\nso,no,B,B\n")["html"]
    assert 'class="row pair"' in html
    assert "wrong first" in html


@pytest.mark.parametrize("view", ["gap", "taxonomy", "plan", "estimate", "position", "compare", "scores"])
def test_a_count_opens_as_many_rows_of_its_own_example(view):
    request = Request(view, example=True)
    counts = re.findall(r"data-rows='(.*?)'[^>]*>([\d,]+)[ <]", bridge.show(request)["html"])
    assert counts
    for selector, n in counts[:: len(counts) // 8 + 1]:
        reply = bridge.rows(request, "page", asked={"selector": json.loads(selector)})
        assert f'"answer"><strong>{n} ' in re.sub(r">\s+<", "><", reply["html"]), selector


def test_a_count_under_a_refusal_opens_too():
    reply = ask("page", {"selector": {"cells": "abcd"}}, view="systems")
    assert "<strong>5 rows</strong>" in reply["html"]


def test_typed_counts_have_no_rows_to_open():
    request = Request("gap", settings={"counts": ["5", "4", "3", "2"]})
    assert "needs the rows" in bridge.rows(request, "page", asked={"selector": {"cells": "b"}})["html"]


def test_more_rows_follow_the_last_one_shown():
    html = ask("more", table="judge,human\n0,0\n" + "1,0\n" * 60, after=25)["html"]
    assert re.findall(r'data-row="(\d+)"', html) == list(map(str, range(26, 51)))
    assert "10 left" in html


def test_a_report_holds_no_row_and_no_reason():
    html = bridge.show(Request("report", (parse(FROZEN["table"]),), reviews=REVIEWS))["html"]
    assert "the judge was wrong on 1 and the label on 1" in html
    assert not re.search("Lyon|invents|atlas", html)


def test_stored_reviews_of_version_1_land_on_their_rows():
    rows = json.loads(ask("save", form="json")["text"])["rows"]
    assert {row["cells"]["id"]: row["review"] for row in rows} == FROZEN["shows"]


def on(table):
    given = reviewed(Work((parse(table),), reviews=REVIEWS))
    return {given.study.table["response"].cells[row]: review.wrong for row, review in given.reviews.items()}


def test_reviews_follow_the_id_and_text_and_not_the_verdict_or_the_order():
    header, *rows = FROZEN["table"].splitlines()
    another_run = "\n".join([header, *(row.replace(",pass,fail", ",fail,fail") for row in rows[::-1])])
    assert on(another_run) == {"Lyon": "judge", "Four": "label"}
    assert on(FROZEN["table"].replace("q2", "q9")) == {"Four": "label"}
    assert on(FROZEN["table"].replace("Lyon", "Nice")) == {"Four": "label"}


def test_a_later_version_is_refused():
    later = json.dumps([FROZEN["reviews"][0] | {"version": 2}])
    with pytest.raises(Refusal, match="later version"):
        reviewed(Work((parse(FROZEN["table"]),), reviews=later))


def test_a_download_reads_back_with_its_first_labels():
    again = read_text(ask("save", {"selector": {}}, form="csv")["text"])
    assert again.cells.tolist() == read_text(FROZEN["table"]).cells.tolist()
    assert again.table["review_tag"].cells[1] == "invents facts"
    assert not {"review_blames", "review_tag", "review_note"} & set(
        again.schema.having("rationale", "criterion")
    )


def test_examples_give_the_verdict_after_review():
    first, second, _ = ask("save", form="examples")["text"].split("### ")[1:]
    assert "**Right verdict:** fail\n\n**Why:** invents facts – see any atlas" in first
    assert "**Right verdict:** pass" in second


def test_a_plans_columns_are_in_the_downloads_and_on_no_card(command):
    plan = (Path(__file__).parents[1] / "formats/samples/plan-v1.csv").read_text()
    page = ask("page", table=plan)["html"]
    assert "<article" in page
    assert "<dt>plan_" not in page
    assert command("rows", plan, "--search", "measure seed", "--format", "json").json["n"] == 0
    for form in ("csv", "json"):
        assert "plan_record" in ask("save", table=plan, form=form)["text"]
