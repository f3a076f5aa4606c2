"""Whatever version 1 stored opens whole, and with the figures that it had. See samples/README.md."""

import csv
import json

import pytest

from calc.data import plan_columns
from calc.settings import OPTIONS, Settings
from judge_gap import bridge
from judge_gap.formats import link as links
from judge_gap.formats import tracker as log
from judge_gap.formats.saved_plan import PlanInStore
from judge_gap.serving.request import Request
from judge_gap.serving.sharing import names_in
from judge_gap.views.answer import answer
from tests.judge_gap.formats.released import (
    as_version_2,
    differences,
    differences_in_view,
    differences_on_page,
    request_for,
    samples,
    text_of,
)
from tests.judge_gap.formats.test_link import unpacked

LINKS, LABELS, PLANS = map(samples, ("links", "labels", "plans"))
ROWS = json.loads(text_of("rows.json"))
SETTINGS = json.loads(text_of("settings.json"))
LOG, TRACKER = text_of("tracker/log.json"), json.loads(text_of("tracker/figures.json"))


@pytest.mark.parametrize("name", LINKS)
def test_a_link_holds_each_field_that_it_held(name):
    link = links.read(LINKS[name]["link"])
    assert differences(LINKS[name]["holds"], link) == []
    assert names_in(link) == LINKS[name]["names"]


@pytest.mark.parametrize("name", LINKS)
def test_a_link_is_written_back_with_the_same_content(name):
    text = LINKS[name]["link"]
    content = json.loads(unpacked(text))
    content["settings"] |= {"item": [""], "repeats": "keep", "rules": "1"} if content["columns"] else {}
    assert json.loads(unpacked(links.write(links.read(text)))) == content


@pytest.mark.parametrize(("name", "view"), [(name, view) for name in LINKS for view in LINKS[name]["shows"]])
def test_a_link_shows_each_figure_that_it_showed(name, view):
    assert differences_in_view(LINKS[name]["shows"][view], Request(view, link=LINKS[name]["link"])) == []


@pytest.mark.parametrize("name", ROWS)
def test_rows_in_a_link_are_grouped_and_tested_as_they_were(name):
    for view, pinned in ROWS[name]["shows"].items():
        assert differences_in_view(pinned, Request(view, link=ROWS[name]["link"])) == []


def test_every_setting_keeps_its_name_and_its_meaning_in_a_link_and_in_the_browser():
    for request in (Request("gap", link=SETTINGS["link"]), Request("gap", settings=SETTINGS["as_stored"])):
        assert differences(SETTINGS["means"], request.work().settings) == []


def test_every_choice_of_a_setting_is_still_one():
    for name, choices in SETTINGS["choices"].items():
        assert set(choices) <= set(OPTIONS[name].choices)
        assert [getattr(Settings.parse({name: choice}), name) for choice in choices] == choices


def with_labels(view, sample, **stores):
    # Version 1 listed a plan's every row for labelling, whatever filter came after it.
    where = {"where": sample["records"][-1]["plan"]["where"]} if view == "label" else {}
    stores = stores or {"labels": json.dumps(sample["records"])}
    return request_for(view, sample["files"], sample["settings"] | where, **stores)


@pytest.mark.parametrize("name", LABELS)
def test_saved_labels_land_on_the_rows_that_they_were_given_for(name):
    sample = LABELS[name]
    table = with_labels("gap", sample).settled_work().study.table
    rows = zip(*(table[column].cells for column in sample["labelled"]["columns"]), strict=True)
    labelled = [list(row) for row, label in zip(rows, table["human"].cells, strict=True) if label]
    assert sorted(labelled) == sample["labelled"]["rows"]
    listed = bridge.download(with_labels("label", sample), "all-labels.csv")["text"]
    assert given_in(listed) == given_in(sample["all-labels.csv"])


def given_in(text):
    names = ("id", "human", "human_note", "human_criterion", "labelled_at")
    return sorted([row[name] for name in names] for row in csv.DictReader(text.splitlines()) if row["human"])


@pytest.mark.parametrize("name", LABELS)
def test_saved_labels_show_the_same_once_the_page_has_stored_them_anew(name):
    sample = LABELS[name]
    kept = bridge.show(with_labels("gap", sample))["keep"]
    left = [each for each in sample["records"] if [each["table"], each["row"]] not in kept["replaced"]]
    stores = {"labels": json.dumps(left + kept["labels"]), "plans": tuple(map(PlanInStore, kept["plans"]))}
    assert left == []
    for view, pinned in sample["shows"].items():
        assert differences_in_view(pinned, with_labels(view, sample, **stores)) == []


@pytest.mark.parametrize("name", LABELS)
def test_saved_labels_show_each_figure_that_they_showed(name):
    for view, pinned in LABELS[name]["shows"].items():
        assert differences_in_view(pinned, with_labels(view, LABELS[name])) == []


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_csv_holds_its_plan_which_is_written_back_the_same(name):
    table = request_for("gap", {name: text_of(f"plans/{name}.csv")}).work().study.table
    plan = plan_columns.from_columns(table)
    assert differences(PLANS[name]["plan"], plan) == []
    written = {column.name: list(column.cells) for column in plan_columns.to_columns(plan)}
    assert written == {column.name: list(column.cells) for column in table if column.name.startswith("plan_")}


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_csv_shows_each_figure_that_it_showed(name):
    for view, pinned in PLANS[name]["shows"].items():
        assert differences_in_view(pinned, request_for(view, {name: text_of(f"plans/{name}.csv")})) == []


def test_a_log_holds_each_field_and_shows_each_figure():
    request = Request("tracker", runs=json.dumps(json.loads(LOG)["runs"]))
    assert differences(TRACKER["result"], answer("tracker", request.work()).result) == []
    assert differences_on_page(TRACKER["page"], bridge.show(request)["html"]) == []


def test_a_log_is_written_back_the_same_with_the_same_ids():
    assert json.loads(log.write(log.read(LOG))) == as_version_2(LOG)


def test_a_run_that_is_logged_again_gets_the_id_that_it_had():
    again = [bridge.log_run(request_for("gap", **inputs))["id"] for inputs in TRACKER["logged_from"]]
    assert again == [record["id"] for record in json.loads(LOG)["runs"]]
