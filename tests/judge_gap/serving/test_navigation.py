import pytest

from calc.read import parse
from judge_gap import bridge
from judge_gap.examples import example
from judge_gap.rendering.listings import LISTINGS, SECTIONS
from judge_gap.serving import navigation
from judge_gap.serving.request import Request
from judge_gap.views.report import compile_report
from tests.support import csv_of

NAMES = [name for name in LISTINGS if name != "tracker"]
BOTH = {"judge": "110" * 10, "human": "10" * 15}
WITH_LABELS = {"gap", "taxonomy", "rows", "estimate", "agreement", "report"}


def applying(request):
    idle = {}
    while left := [name for name in NAMES if name not in idle]:
        idle |= bridge.navigation(request, left)["idle"]
    return {name for name, why in idle.items() if why is None}


@pytest.mark.parametrize(
    ("columns", "views"),
    [
        ({"judge": BOTH["judge"]}, {"plan", "label", "report"}),
        ({"note": ["hello there", "good day"]}, {"report"}),
        (BOTH, WITH_LABELS),
        (BOTH | {"human": ["1", "0", ""] * 10}, WITH_LABELS | {"plan", "label"}),
        (BOTH | {"model": "xy" * 15}, WITH_LABELS | {"systems"}),
        (BOTH | {"confidence": [0.6, 0.9] * 15}, WITH_LABELS | {"calibration"}),
        (BOTH | {"judge_v2": "100" * 10}, WITH_LABELS | {"compare"}),
        ({"judge": "12345" * 6, "human": "135" * 10}, WITH_LABELS | {"scores", "calibration"}),
        ({"winner": "AAB" * 10, "winner_swapped": "AB" * 15}, {"position", "plan", "label", "report"}),
    ],
)
def test_a_view_applies_if_the_table_has_what_it_needs(columns, views):
    assert applying(Request("gap", (parse(csv_of(**columns)),))) == views


def test_an_open_question_rules_out_no_view_that_waits_for_its_answer():
    columns = {"judge": ["fact", "myth", "rumour"] * 4, "human": ["fact", "myth", "rumour", "myth"] * 3}
    views = applying(Request("gap", (parse(csv_of(**columns)),)))
    assert views >= WITH_LABELS | {"scores"}
    assert views.isdisjoint({"systems", "position", "compare", "calibration"})
    with_confidence = csv_of(**columns, confidence=[0.6, 0.9] * 6)
    assert "calibration" in applying(Request("gap", (parse(with_confidence),)))


def test_four_counts_and_a_rubric():
    request = Request("gap", settings={"counts": ["40", "8", "2", "50"]}, rubric="1. Be clear.")
    assert applying(request) == {"gap", "estimate", "agreement", "lint", "report"}


def test_a_reports_link_of_counts_opens_on_the_gap_and_marks_what_it_holds():
    shared = bridge.share(Request("report", (parse(csv_of(**BOTH)),)), "", rows=False, rubric=False)
    address, _, link = shared["url"].partition("?link=")
    assert address == "#/gap"
    assert "it opens on Gap" in shared["html"]
    assert applying(Request("gap", link=link)) == {"gap", "taxonomy", "estimate", "agreement"}


@pytest.mark.parametrize(
    ("columns", "has_scores"), [(BOTH, False), ({"judge": "12345" * 6, "human": "135" * 10}, True)]
)
def test_a_link_holds_scores_only_where_the_navigation_marks_it(columns, has_scores):
    request = Request("gap", (parse(csv_of(**columns)),))
    shared = bridge.share(request, "", rows=False, rubric=False)
    assert ("scores" in applying(request)) == ("Scores" in shared["html"]) == has_scores


def test_a_link_made_on_a_view_that_is_not_marked_still_opens_it():
    shared = bridge.share(Request("scores", (parse(csv_of(**BOTH)),)), "", rows=False, rubric=False)
    assert "scores" in applying(Request("scores", link=shared["url"].partition("?link=")[2]))


@pytest.mark.parametrize("view", ["gap", "estimate", "agreement"])
def test_the_report_has_the_views_that_are_marked(view):
    sample = example(view)
    request = Request("report", (parse(sample.table),), dict(sample.settings))
    work = request.settled_work()
    assert set(compile_report(work).answers) == {
        name for name in applying(request) if LISTINGS[name].in_report
    }


def test_a_step_ends_after_a_slow_view(monkeypatch):
    monkeypatch.setattr(navigation, "STEP_SECONDS", -1)
    assert bridge.navigation(Request("gap", (parse(csv_of(**BOTH)),)), NAMES) == {"idle": {"gap": None}}


def test_every_view_is_in_a_group():
    assert {listing.section for listing in LISTINGS.values()} == set(SECTIONS)
