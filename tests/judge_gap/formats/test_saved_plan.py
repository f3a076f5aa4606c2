"""A stored plan opens whole, whichever version of its record the browser holds."""

import json
from pathlib import Path

import pytest

from calc.errors import Refusal
from judge_gap import bridge
from judge_gap.formats.saved_plan import PlanInStore
from judge_gap.views import estimate, label
from judge_gap.views.answer import answer
from tests.judge_gap.formats.released import differences
from tests.judge_gap.inputs.test_labelling import work_of

SAMPLES = Path(__file__).with_name("samples")
SAMPLE = json.loads((SAMPLES / "v2/half-labelled-plan.json").read_bytes())
RECORDS = {2: SAMPLE["plans"][0], 3: json.loads((SAMPLES / "v3/plan.json").read_bytes())}


@pytest.mark.parametrize("version", RECORDS)
def test_a_frozen_plan_gives_the_queue_the_figures_and_the_downloads_that_it_had(version):
    work = work_of([RECORDS[version], *SAMPLE["labels"]], SAMPLE["table"])
    queue = label.queue(work)
    assert (RECORDS[version]["version"], queue["plan"]) == (version, None)
    assert [row["id"] for row in queue["rows"]] == SAMPLE["queue"]
    assert differences(SAMPLE["estimate"], estimate.as_json(answer("estimate", work).result)) == []
    assert {name: label.VIEW.downloads[name](work) for name in SAMPLE["downloads"]} == SAMPLE["downloads"]


def test_the_same_plan_has_the_same_id_and_content_in_both_versions():
    written = label.queue(work_of(text=SAMPLE["table"], budget=24, seed=3, key=("id",)))["plan"]
    assert written == RECORDS[3] == PlanInStore(RECORDS[2]).saved.record()
    assert written | json.loads(written["content"]) == RECORDS[2] | {
        "version": 3,
        "content": written["content"],
    }


def test_a_plan_of_a_later_version_is_refused():
    with pytest.raises(Refusal, match="a plan of version 4, and this release reads version 3"):
        label.queue(work_of([RECORDS[3] | {"version": 4}, *SAMPLE["labels"]], SAMPLE["table"]))


def test_a_worker_holds_labels_and_plans_until_the_page_lets_go_of_them():
    def held_line(*stored):
        about = {"view": "estimate", "sources": ["1"], "stored": stored}
        return bridge.handle(json.dumps({"operation": "show", "about": about, "details": {}}))

    bridge.add_text("1", "table", SAMPLE["table"])
    bridge.add_stored("plan", "plans", json.dumps(RECORDS[3]))
    bridge.add_stored("early", "labels", json.dumps(SAMPLE["labels"][:5]))
    assert "5 labels from this browser" in held_line("early", "plan")
    bridge.keep_only('["1", "plan", "late"]')
    bridge.add_stored("late", "labels", json.dumps(SAMPLE["labels"]))
    assert "16 labels from this browser" in held_line("late", "plan")
    assert list(bridge._labels) == ["late"]
    bridge.keep_only("[]")
    assert not bridge._labels | bridge._plans
