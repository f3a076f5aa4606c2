import pytest

from calc.read import parse
from judge_gap import bridge
from judge_gap.examples import example
from judge_gap.serving.request import Request
from tests.support import MARKUP, csv_of

PAIRS = csv_of(
    model_a="xy" * 6,
    model_b="yx" * 6,
    judge=["A", "B", "tie", "A"] * 3,
    human=["A", "B", "A", "B"] * 3,
)
SYSTEMS = example("systems").table


def page(view, text):
    return " ".join(bridge.show(Request(view, (parse(text),)))["html"].split())


@pytest.mark.parametrize("view", ["scores", "systems"])
def test_neither_view_asks_for_a_threshold_or_says_that_it_has_one(command, view):
    assert (
        "Read as judge: `judge_score`, as scores; human: `human_score`, as scores"
        in command(view, SYSTEMS).out
    )
    assert "lowest score that passes" not in page(view, SYSTEMS)


def test_the_account_of_rows_counts_ties(command):
    found = command("scores", PAIRS, "--format", "json").json
    assert found["reading"]["rows"] == {"read": 12, "counted": 12, "merged": 0, "left_out": 0}
    assert (found["labels"], found["table"]) == (
        ["first", "tie", "second"],
        [[3, 0, 3], [3, 0, 0], [0, 0, 3]],
    )
    assert [found[key]["value"] for key in ("exact", "exact_without_ties")] == [0.5, 6 / 9]
    assert found["offset"] is found["spearman"] is found["within_one"] is None


def test_the_json_of_systems(command):
    found = command("systems", SYSTEMS, "--format", "json").json
    assert [each["name"] for each in found["systems"]] == ["Alder", "Birch", "Cedar", "Elm", "Fir"]
    assert ["Alder", "Cedar"] in found["reversed"]
    assert found["best"] == {"judge": ["Cedar"], "human": ["Alder"]}


def test_the_gap_quotes_both_views():
    html = page("gap", SYSTEMS)
    assert "Without a threshold, the judge scores" in html
    assert "reverses <code>Alder</code> and <code>Cedar</code>" in html


def test_the_gap_of_pairs_leads_with_agreement(command):
    text = command("gap", PAIRS).out
    assert text.startswith("The judge **agrees with the humans on 66.7%** of the 9 pairs where both pick")
    assert "Counting ties, the judge **agrees on 50.0%** of 12 pairs" in text
    assert "second rate" not in text


@pytest.mark.parametrize(
    ("table", "lines", "sentence"),
    [
        (
            csv_of(model="xy" * 20, judge="10" * 20, human="1011" * 10),
            1,
            "ranks the systems as the humans do",
        ),
        (SYSTEMS, 2, "Without a threshold"),
        (PAIRS, 2, "Counting ties"),
    ],
    ids=["systems", "scores", "ties"],
)
def test_the_first_answer_loads_neither_view_and_keeps_room_for_them(monkeypatch, table, lines, sentence):
    request = Request("gap", (parse(table),))
    assert sentence in bridge.show(request)["html"]
    monkeypatch.delattr("judge_gap.views.elsewhere.load_view")
    assert f'data-late="{lines}" data-empty' in bridge.show(request, unfolded=[])["html"]


def test_the_gap_names_a_refused_category_and_not_free_text(command):
    rows = range(60)
    text = csv_of(
        judge="110" * 20,
        human="10" * 30,
        topic=[f"t{n % 15}" for n in rows],
        prompt=[f"Why {n}?" for n in rows],
    )
    assert command("gap", text).out.split("\n")[0].endswith("Not ranked, with over 12 values: `topic` (15).")


@pytest.mark.parametrize("view", ["scores", "systems", "gap"])
def test_users_text_stays_text(view):
    assert "<img" not in page(view, SYSTEMS.replace("Cedar", "<img src=x>"))
    assert "<img" not in page(
        view, csv_of(system=[MARKUP, "y"] * 3, judge=["<img>", "b", "c"] * 2, human=["<img>", "c", "b"] * 2)
    )


def test_a_report_numbers_systems_whose_names_are_private(command):
    text = SYSTEMS.replace("Cedar", "ann@example.org")
    for form in ("markdown", "json"):
        report = command("report", text, "--pass-at", "4", "--format", form).out
        assert "Alder" not in report
        assert "example.org" not in report
        assert "kendall" in report.lower()


def test_a_zero_that_only_one_side_gives_is_pointed_out(command):
    text = csv_of(judge="12341234", human="12340034")
    assert "Only the humans gave a 0" in command("scores", text).out
    assert command("scores", text, "--ignore", "0", "--format", "json").json["exact"]["value"] == 1


def test_agreement_shows_one_coefficient_and_folds_the_rest():
    html = page("agreement", csv_of(rater_1="1234512345", rater_2="1334522344"))
    shown, _, folded = html.partition("Other coefficients")
    assert "Kappa with quadratic weights" in shown
    assert "Gwet" not in shown
    assert "Gwet" in folded


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("--at-least spearman=0.34", 0),
        ("--at-least spearman=0.35", 1),
        ("--at-most offset=1.2", 0),
        ("--at-least exact_without_ties=0.1", 1),
        ("--at-least spearman=0.34 --labels-chosen by-hand", 1),
        ("--at-least exact=80", 2),
        ("--at-least catch_rate=0.5", 2),
    ],
)
def test_a_bound_holds_the_whole_interval(command, options, status):
    table = csv_of(judge="5443523452", human="4433511443")  # ρ from 0.3433, and the offset up to 1.1023
    assert command("scores", table, *options.split()).status == status
