"""Label, run the judge again, and see how it does: in the page, and through every download."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest

from calc import estimate
from calc.read import parse, read, read_text
from calc.sampling import strata
from judge_gap import bridge
from judge_gap.formats import plan_csv
from judge_gap.formats.row_keys import fingerprint
from judge_gap.serving.request import Request
from judge_gap.views import label
from tests.judge_gap.inputs.test_labelling import (
    COLUMNS,
    TABLE,
    counted,
    give,
    human_by_response,
    truth,
    work_of,
)
from tests.support import csv_of

SAMPLE = json.loads((Path(__file__).parents[1] / "formats/samples/v2/labels.json").read_text())
ROWS = range(200)
PLAIN = {name: cells for name, cells in COLUMNS.items() if name != "confidence"}
SECOND = PLAIN | {"judge": ["pass" if row % 3 and row % 7 else "fail" for row in ROWS]}


def catch_rate(study):
    return estimate.analyse(estimate.tally(study)).estimates.catch_rate.value


def without(columns, name):
    return csv_of(**{own: cells for own, cells in columns.items() if own != name})


def taken(work):
    offer = work.held.offer.as_json()
    return [
        *json.loads(work.labels),
        *(plan.record for plan in work.plans),
        *offer["labels"],
        *offer["plans"],
    ]


def filled(text, answer=truth):
    rows = list(csv.DictReader(text.splitlines()))
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return csv_of(**columns | {"human": [answer(row["id"]) if row["plan_order"] else "" for row in rows]})


def test_a_new_run_is_estimated_within_the_plans_strata_here_and_from_each_download():
    records = give(60, text=csv_of(**PLAIN), budget=60)
    run = csv_of(**SECOND | {"judge": ["fail" if row % 2 else "pass" for row in ROWS]})
    work = work_of(records, run)
    labelled = [int(each["id"]) for each in records[1:]]
    # By hand: a label of the first run's 60 flagged rows, or 140 passed, stands for its like in the new run.
    fails = {True: 0.0, False: 0.0}
    for rows in (range(60), range(60, 200)):
        for flagged in fails:
            alike = [row for row in rows if row % 2 == flagged]
            seen = [row for row in alike if row in labelled]
            fails[flagged] += len(alike) * sum(row % 3 == 0 for row in seen) / len(seen)
    by_hand = pytest.approx(fails[True] / sum(fails.values()))
    assert catch_rate(work.study) == by_hand
    assert catch_rate(read_text(label.with_labels_csv(work))) == by_hand
    assert catch_rate(read([parse(run), parse(label.all_labels_csv(work), "all-labels.csv")])) == by_hand


@pytest.mark.parametrize(
    "settings", [{"judge": "judge_v2"}, {"judge": "score", "pass_at": 4}, {"flip": "judge"}]
)
def test_another_judge_or_threshold_keeps_the_plan_and_counts_every_label(settings):
    text = csv_of(**COLUMNS, judge_v2=SECOND["judge"], score=[row % 5 + 1 for row in ROWS])
    records = give(40, text=text, budget=40, judge="judge")
    work = work_of(records, text, **{"judge": "judge", "budget": 40} | settings)
    assert counted(work) == 40
    assert all(row["verdict"] for row in label.queue(work)["rows"])


def test_an_edited_response_loses_its_own_label_and_no_other():
    records = give(40, budget=40)
    edited = f"answer {records[5]['id']},"
    work = work_of(records, TABLE.replace(edited, "another answer,"))
    assert (counted(work), work.study.selection.chosen) == (39, "plan")
    assert "another answer" not in human_by_response(work.study)
    assert (work.held.elsewhere.total(), work.held.offer.labels) == (1, ())


def test_a_removed_filter_keeps_the_labels_and_a_larger_budget_reaches_the_other_rows():
    records = give(30, budget=30, where={"topic": "law"})
    assert (counted(work_of(records)), label.find(work_of(records)).outside) == (30, 100)
    assert label.find(work_of(records, budget=60)).outside == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (without(PLAIN, "response"), without(SECOND, "response")),
        (csv_of(**PLAIN), without(SECOND, "response")),
        (csv_of(**PLAIN), csv_of(**SECOND | {"id": range(1000, 1200)})),
    ],
    ids=["no text", "no text now", "other ids"],
)
def test_where_nothing_proves_the_rows_the_labels_are_offered_with_their_plan(first, second):
    records = give(40, text=first, budget=40)
    work = work_of(records, second)
    assert not work.study.has_labels
    assert (
        "40 labels that may be"
        in bridge.show(Request("gap", work.sources, labels=work.labels, plans=work.plans))["html"]
    )
    proven = work_of(give(40, text=csv_of(**PLAIN), budget=40), csv_of(**SECOND))
    assert strata.tally(work_of(taken(work), second).study) == strata.tally(proven.study)


def test_other_responses_under_the_same_ids_are_not_offered_them():
    assert not work_of(give(40), TABLE.replace("answer ", "reply ")).held.offer.labels


def test_a_table_that_brings_its_own_labels_keeps_them():
    assert work_of(give(10), csv_of(**COLUMNS, human=["pass", "fail"] * 100)).study.paired.sum() == 200


def test_a_label_that_was_corrected_in_the_download_stays_corrected():
    records = give(40, budget=40, verdict="pass")
    text = filled(label.with_labels_csv(work_of(records)), lambda _: "fail")
    assert set(human_by_response(work_of(records, text).study).values()) == {"fail"}


SCORES = [1 + row % 5 for row in ROWS]


@pytest.mark.parametrize(
    ("judge", "settings"),
    [
        (COLUMNS["judge"], {"flip": "judge"}),
        (SCORES, {"pass_at": 2}),
        (SCORES, {"pass_at": 4, "flip": "judge"}),
        (["red", "amber", "green", "red"] * 50, {"pass_values": "green", "fail_values": ["red", "amber"]}),
    ],
)
def test_a_returned_plan_reads_the_judge_as_it_was_read(judge, settings):
    study = read_text(csv_of(**PLAIN | {"judge": judge}), budget=40, **settings)
    returned = read_text(filled(plan_csv.write(study)))
    assert returned.judge.codes.tolist() == study.judge.codes.tolist()
    assert not returned.selection.regraded.any()


def test_a_question_mark_in_a_filled_plan_leaves_its_row_unlabelled():
    text = plan_csv.write(read_text(TABLE, budget=40))
    blank, doubted = (
        read_text(filled(text, lambda row, mark=mark: truth(row) if int(row) % 5 else mark))
        for mark in ("", "?")
    )
    assert strata.tally(doubted).rows == 200
    assert strata.tally(doubted) == strata.tally(blank)


def test_a_row_with_a_criterion_and_no_text_shows_its_id():
    text = csv_of(id=ROWS, judge=COLUMNS["judge"], criterion=["tone", "facts"] * 100)
    assert label.passages(work_of(text=text), [1]) == [[("Row to look up", "1"), ("criterion", "facts")]]


def test_a_label_may_be_any_level():
    assert set(human_by_response(work_of(give(5, verdict="4")).study).values()) == {"4"}


def of_version_1(text, drawn_from):
    """The labels that version 1 stored for `text`, where it drew the plan that `drawn_from` has today."""
    known, plan = fingerprint(read_text(text).table), {"budget": "40", "seed": "0", "purpose": "measure"}
    fields = {"version": 1, "table": known.table, "plan": plan, "note": "", "criterion": "", "at": "2027"}
    rows = label.queue(work_of(text=drawn_from, budget=40))["rows"]
    return [
        fields | {"row": known.rows[row["index"]], "id": row["id"], "verdict": truth(row["index"])}
        for row in rows
    ]


def test_version_1_drew_by_row_number_where_it_did_not_know_qid():
    rest = {name: cells for name, cells in PLAIN.items() if name != "id"}
    text = csv_of(qid=[f"q{row}" for row in ROWS], **rest)
    assert counted(work_of(of_version_1(text, csv_of(**rest)), text)) == 40


def test_labels_of_version_1_are_offered_to_a_table_that_is_now_shaped_otherwise():
    work = work_of(of_version_1(csv_of(**PLAIN, extra=ROWS), csv_of(**PLAIN)), csv_of(**PLAIN))
    assert not work.study.has_labels
    assert counted(work_of(taken(work), csv_of(**PLAIN))) == 40


def test_the_frozen_sample_of_version_2_opens_on_a_new_run():
    study = work_of([*SAMPLE["labels"], *SAMPLE["plans"]], SAMPLE["second run"]).study
    assert human_by_response(study) == SAMPLE["labelled"]
    assert list(study.table["plan_stratum"].cells) == ["fail"] * 4 + ["pass"] * 8
    assert study.selection.chosen == "plan"


@pytest.mark.parametrize(
    ("view", "typed", "fault"),
    [
        ("report", {"date": "today"}, None),
        ("tracker", {"date": "31 January"}, "A date is written"),
        ("plan", {"budget": "1,000"}, None),
        ("plan", {"budget": "many"}, "takes a whole number"),
        ("plan", {"budget": "0"}, "at least one label"),
    ],
)
def test_a_typed_value_is_tried_before_it_is_set(view, typed, fault):
    request = replace(Request(view), sources=(parse(TABLE),))
    found = bridge.check(request, typed)["fault"]
    assert fault in found if fault else found is None
