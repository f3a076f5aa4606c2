"""Labels given in the page, through changes of plan, of order and of filter."""

import json
from pathlib import Path

import pytest

from calc import gap
from calc.errors import Refusal
from calc.read import parse, read_text
from calc.sampling import strata
from calc.settings import Settings
from judge_gap.formats import labels, plan_csv
from judge_gap.formats.saved_plan import PlanInStore
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import MARKDOWN, PAGE
from judge_gap.views import label
from judge_gap.views.answer import answer
from tests.support import csv_of

SAMPLES = Path(__file__).parents[1] / "formats/samples"
COLUMNS = {
    "id": range(200),
    "topic": ["law", "code"] * 100,
    "response": [f"answer {row}" for row in range(200)],
    "judge": ["fail"] * 60 + ["pass"] * 140,
    "confidence": [0.5 + row * 37 % 200 / 400 for row in range(200)],
}
TABLE = csv_of(**COLUMNS)


def work_of(records=(), text=TABLE, **settings):
    """`records` are labels and plans."""
    labels, plans = ([each for each in records if ("verdict" in each) == wanted] for wanted in (True, False))
    return Work(
        (parse(text),), Settings(**settings), labels=json.dumps(labels), plans=tuple(map(PlanInStore, plans))
    )


def give(how_many, earlier=(), text=TABLE, verdict=None, **settings):
    """The records after the next rows of the queue are labelled, as label.js would save them."""
    queue = label.queue(work_of(earlier, text, **settings))
    waiting = [row for row in queue["rows"] if not row["verdict"]][:how_many]
    fields = {"note": "", "criterion": "", "at": f"2027-01-01T00:00:{len(earlier) / 100:06.3f}Z"}
    given = ({"row": row["row"], "id": row["id"], "verdict": verdict or truth(row["id"])} for row in waiting)
    return [*earlier, *filter(None, [queue["plan"]]), *(queue["record"] | fields | each for each in given)]


def truth(row_id):
    return "pass" if int(row_id) % 3 else "fail"


def counted(work):
    return strata.tally(work.study).counts.n


def human_by_response(study):
    return {
        text: cell
        for text, cell in zip(study.table["response"].cells, study.table["human"].cells, strict=True)
        if cell
    }


def test_they_enter_as_a_filled_plan_does():
    study = work_of(give(25, budget=40), budget=40).study
    from_file = read_text(plan_csv.as_csv(study.table))
    assert gap.tally(study) == gap.tally(from_file)
    assert (strata.tally(study).chosen, strata.tally(study).counts.n) == ("plan", 25)


def test_pasted_again_in_another_order_the_table_finds_its_labels_and_its_plan():
    records = give(25, budget=40, seed=3)
    moved = csv_of(**{name: list(cells)[::-1] for name, cells in reversed(COLUMNS.items())})
    assert strata.tally(work_of(records, moved).study) == strata.tally(
        work_of(records, budget=40, seed=3).study
    )


def test_without_ids_a_label_follows_its_row_and_not_its_number():
    columns = {name: cells for name, cells in COLUMNS.items() if name != "id"}
    records = give(25, text=csv_of(**columns), budget=40)
    moved = csv_of(**{name: cells[::-1] for name, cells in columns.items()})
    assert human_by_response(work_of(records, moved).study) == human_by_response(
        work_of(records, csv_of(**columns)).study
    )


def test_another_table_gets_none_of_them():
    assert not work_of(give(25), TABLE.replace("answer ", "reply ")).study.has_labels


def test_a_smaller_budget_keeps_every_label_and_counts_the_plans():
    work = work_of(give(60, budget=60), budget=20)
    assert work.study.paired.sum() == 60
    assert 0 < counted(work) <= 20


def test_a_larger_budget_goes_on_from_the_labels_so_far():
    records = give(100, give(40, budget=40), budget=100)
    assert counted(work_of(records, budget=100)) == 100
    assert len(records) < 110


def test_the_estimates_say_how_many_earlier_labels_wait_for_their_turn():
    def said(records, budget):
        return answer("estimate", work_of(records, budget=budget)).render(MARKDOWN).partition("\n")[0]

    records = give(40, budget=40)
    early = work_of(records, budget=100).study.table["plan_early"].cells.count("early")
    assert f"from {40 - early} labels" in said(records, 100)
    assert f"**{early} labels given earlier will count** once the rows before them" in said(records, 100)
    assert "given earlier" not in said(give(100, records, budget=100), 100)
    assert "given earlier" not in said(records, 4)  # outside a plan, they have no turn to wait for


def test_the_estimates_say_why_they_are_intervals_alone():
    for how_many, is_said in ((1, True), (40, False)):
        text = answer("estimate", work_of(give(how_many, budget=40), budget=40)).render(MARKDOWN)
        assert ("a part of the table has no label that counts" in text) == is_said


def test_a_diagnosis_does_not_leak_into_the_estimates():
    records = give(80, budget=80, purpose="diagnose")
    work = work_of(records, budget=200 - 1, purpose="measure")
    flagged = strata.tally(work.study).strata[0]
    # 40 of these 60 rows have a label, but they are the least confident ones.
    assert (flagged.rows, flagged.part) == (60, "all")
    assert flagged.labelled < 10
    assert strata.tally(read_text(plan_csv.as_csv(work.study.table))) == strata.tally(work.study)


def test_a_skipped_row_is_unlabelled_and_holds_up_no_other():
    records = give(10, give(5, verdict="skip", budget=40), budget=40)
    assert counted(work_of(records)) == 10


def test_a_tables_own_labels_are_set_aside_and_can_be_had_back():
    text = csv_of(**COLUMNS, human=["pass", "fail"] * 25 + [""] * 150)
    records = give(10, text=text)
    assert work_of(records, text).study.paired.sum() == 10
    assert (
        work_of(records, text).study.table["human_before"].cells[:2]
        == work_of((), text).study.table["human"].cells[:2]
    )
    assert work_of(records, text, page_labels="ignore").study.paired.sum() == 50


def test_a_half_filled_csv_goes_on_in_the_page():
    text = plan_csv.as_csv(work_of(give(15, budget=40, seed=2)).study.table)
    records = give(40, text=text)
    assert len(records) == 1 + 25
    assert strata.tally(work_of(records, text).study) == strata.tally(
        work_of(give(40, budget=40, seed=2)).study
    )


def test_a_later_filter_keeps_the_labels_and_the_plan():
    records = give(40, budget=40)
    whole, part = work_of(records).study, work_of(records, where=(("topic", "law"),)).study
    topics = whole.table["topic"].categories
    assert strata.tally(part).strata == strata.by_group(whole, topics.codes, len(topics.values))[1]


def test_the_labeller_is_sent_nothing_that_the_judge_said():
    secrets = {
        "judge_reason": [f"SECRET because {row}" for row in range(200)],
        "eval_output": [f"SECRET {row}" for row in range(200)],
        "notes": ["SECRET"] * 200,
        "criterion": ["SECRET"] * 60 + ["none"] * 140,
        "expected_fix": ["SECRET"] * 60 + [""] * 140,
    }
    work = work_of(text=csv_of(**COLUMNS, **secrets, reference=range(200), question=["why?", "how?"] * 100))
    assert label.passages(work, [0]) == [[("question", "why?"), ("response", "answer 0")]]
    assert set(label.queue(work)["rows"][0]) == {"index", "row", "id", "verdict", "note", "criterion"}
    assert "SECRET" not in answer("label", work).render(PAGE)


def test_the_criterion_that_each_row_is_judged_on_is_shown():
    work = work_of(text=csv_of(**COLUMNS, criterion=["tone", "facts"] * 100))
    assert label.passages(work, [1]) == [[("response", "answer 1"), ("criterion", "facts")]]


def test_the_frozen_sample_still_opens():
    records = json.loads((SAMPLES / "labels-v1.json").read_text())
    work = work_of(records, (SAMPLES / "labels-v1-table.csv").read_text())
    study = work.study
    assert human_by_response(study) == {"Answer 2": "pass", "Answer 4": "fail"}
    assert "=wrong date" in study.table["human_note"].cells
    assert ",4,fail,'=wrong date,Correctness," in label.all_labels_csv(work)


def test_labels_from_a_later_release_are_refused():
    with pytest.raises(Refusal, match="version 3"):
        labels.read([give(1)[-1] | {"version": 3}])
