"""Designs that fool plain counts, from the CSV to the answer. Run with -s to see the figures."""

import csv
import io
import json

import numpy as np
import pytest

from calc.gate import Bound
from judge_gap.inputs.work import Work
from judge_gap.views import gate
from judge_gap.views.answer import answer
from judge_gap.views.output import output
from judge_gap.views.tracker import new_record
from tests.simulations.designs import biases, covers, judged, names, share, shown, slack, work_of

TABLES = 200
CATCHES_80 = [Bound("catch_rate", 0.8, is_minimum=True)]


def headline(work):
    """The answer and the next step, as the command prints them."""
    return output("gap", work, "markdown").partition("\n\nRead ")[0].partition("\n## ")[0]


def planned(columns, human, budget, seed, **settings):
    """The table after the plan's CSV has been downloaded, filled in and brought back."""
    text = output("plan", work_of(columns, budget=budget, seed=seed, **settings), "csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    for row in rows:
        row["human"] = ("pass" if human[int(row["id"])] else "fail") if row["plan_reason"] else ""
    return work_of({name: [row[name] for row in rows] for name in rows[0]}, **settings)


def two_topics(rng, rows, passes, misses, alarms):
    is_b = rng.integers(2, size=rows)
    human = rng.random(rows) < np.take(passes, is_b)
    judge = judged(rng, human, np.take(misses, is_b), np.take(alarms, is_b))
    columns = {
        "id": np.arange(rows),
        "topic": np.take(["a", "b"], is_b),
        "region": names(rng, "region", 4, rows),
    }
    return columns | {"judge": judge, "confidence": rng.uniform(0.5, 1, rows).round(2)}, human


def test_a_plan_gives_the_whole_tables_catch_rate_and_rarely_a_false_bias():
    """One topic has more fails, and the judge errs alike in both."""
    rng, found = np.random.default_rng(1), []
    for seed in range(TABLES // 2):
        columns, human = two_topics(rng, 2000, (0.9, 0.7), (0.5, 0.5), (0.02, 0.02))
        found.append((shown("gap", planned(columns, human, 400, seed)), (~columns["judge"][~human]).mean()))
    assert share("plan: false bias", (bool(biases(gap)) for gap, _ in found)) <= 0.03
    assert share("plan: catch rate shown", (gap["catch_rate"]["value"] for gap, _ in found)) == pytest.approx(
        0.5, abs=0.03
    )
    assert share("plan: the labels' own", (gap["d"] / (gap["b"] + gap["d"]) for gap, _ in found)) > 0.8
    assert share(
        "plan: covered", (covers(gap["catch_rate"]["interval"], truth) for gap, truth in found)
    ) >= slack(0.93, TABLES // 2)


def test_a_plan_tells_gaps_of_minus_2_and_plus_15_apart():
    """a: 20% × 5% − 80% × 3.75% = −2 points. b: 25% × 66% − 75% × 2% = +15."""
    rng, right = np.random.default_rng(2), []
    for seed in range(TABLES // 2):
        gap = shown(
            "gap", planned(*two_topics(rng, 2000, (0.8, 0.75), (0.05, 0.66), (0.0375, 0.02)), 400, seed)
        )
        a, b = next(mode["groups"] for mode in gap["modes"] if mode["column"] == "topic")
        right.append("topic" in biases(gap) and a["G"] < b["G"])
    assert share("plan: told apart, the right way round", right) >= 0.85


def test_a_plan_that_labels_nearly_every_row_is_not_fooled_by_thresholded_scores():
    rng, found = np.random.default_rng(1), []
    for seed in range(TABLES // 2):
        system = rng.integers(4, size=1000)
        quality = np.take([-0.75, -0.25, 0.25, 0.75], system) + rng.normal(size=1000)
        judge, human = (quality + rng.normal(0, 0.7, 1000) > 0 for _ in "jh")
        columns = {"id": np.arange(1000), "model": np.take(list("wxyz"), system), "judge": judge}
        found.append(bool(biases(shown("gap", planned(columns, human, 950, seed)))))
    assert share("a plan of 950 in 1,000 rows: false bias", found) <= 1 - slack(0.97, TABLES // 2)


def test_two_judges_are_compared_within_the_plans_strata():
    """Both err alike and apart, so the rows that the first flagged flatter the second."""
    rng, found = np.random.default_rng(3), []
    for seed in range(TABLES // 2):
        columns, human = two_topics(rng, 2000, (0.9, 0.9), (0.3, 0.3), (0.08, 0.08))
        columns["judge_new"] = second = judged(rng, human, 0.3, 0.08)
        truth = (second == human).mean() - (columns["judge"] == human).mean()
        found.append((shown("compare", planned(columns, human, 400, seed, judge="judge")), truth))
    assert share("compare: plain counts say better", (each["p"] < 0.05 for each, _ in found)) > 0.9
    assert share("compare: said better or worse", (each["finding"] != "chance" for each, _ in found)) <= 0.05
    assert share(
        "compare: covered", (covers(each["gain"]["interval"], truth) for each, truth in found)
    ) >= slack(0.93, TABLES // 2)


def test_a_judge_that_errors_on_hard_rows_does_not_pass_the_gate():
    rng, met = np.random.default_rng(4), {None: [], "ignore": []}
    for _ in range(TABLES):
        human = rng.random(1500) < 0.7
        judge = np.where(judged(rng, human, 0.1, 0.05), "pass", "fail")
        columns = {"judge": np.where(~human & (rng.random(1500) < 0.4), "ERROR", judge), "human": human}
        for how, outcomes in met.items():
            outcomes.append(gate.RATES.check(work_of(columns, unanswered=how), CATCHES_80)[0].met)
    assert share("errors on 40% of fails: gate passed", met[None]) == 0
    assert share("the same, ignoring them", met["ignore"]) > 0.9


def test_a_sheet_of_chosen_rows_does_not_pass_the_gate():
    """Half of its rows are flagged ones, from a judge that catches 50%."""
    rng, met = np.random.default_rng(5), {None: [], "by-hand": [], "judge-verdict": []}
    for _ in range(TABLES // 4):
        human = rng.random(5000) < 0.9
        judge = judged(rng, human, 0.5, 0.005)
        rows = np.concatenate([np.flatnonzero(judge == verdict)[:200] for verdict in (True, False)])
        for how, outcomes in met.items():
            work = work_of({"judge": judge[rows], "human": human[rows]}, labels_chosen=how)
            outcomes.append(gate.RATES.check(work, CATCHES_80)[0].met)
    assert share("chosen sheet, undeclared: gate passed", met[None]) > 0.9
    assert share("chosen sheet, declared: gate passed", met["by-hand"] + met["judge-verdict"]) == 0


@pytest.mark.parametrize(("errs", "fails", "least", "most"), [(None, 0.02, 0, 0), (0.01, 0.4, 0.9, 1)])
def test_as_good_as_a_person_must_hold_on_each_label(errs, fails, least, most):
    rng, findings = np.random.default_rng(6), []
    for _ in range(TABLES // 2):
        good = rng.random(1000) > fails
        people = {f"annotator_{at}": judged(rng, good, 0.05, 0.05 if errs else 0.005) for at in (1, 2)}
        judge = judged(rng, good, errs, errs) if errs else np.ones(1000, bool)
        findings.append(shown("agreement", work_of({"judge": judge, **people}))["baseline"]["finding"])
    name = "a judge that errs less than people" if errs else "a judge that passes everything"
    assert least <= share(f"{name}: as good", (each == "as-good" for each in findings)) <= most


def test_thresholded_scores_of_unequal_systems_name_no_bias():
    """Judge and human see the same quality, each with its own noise."""
    rng, possible, named = np.random.default_rng(7), [], []
    for _ in range(TABLES):
        system = rng.integers(4, size=1000)
        quality = np.take([-0.75, -0.25, 0.25, 0.75], system) + rng.normal(size=1000)
        judge, human = (
            np.clip(np.rint(3.5 + quality + rng.normal(0, 0.7, 1000)), 1, 5).astype(int) for _ in "jh"
        )
        work = work_of(
            {"model": np.take(list("wxyz"), system), "judge_score": judge, "human_score": human}, pass_at=4
        )
        possible.append(shown("gap", work)["modes"][0]["finding"] == "possible")
        named.append("No bias stands out" not in (text := headline(work)) or "recheck" in text)
    assert share("thresholded scores: beyond the adjusted band alone", possible) > 0.7
    assert share("thresholded scores: a bias is named", named) <= 0.05


@pytest.mark.parametrize(("column", "values"), [("model", 13), ("kind_of_request", 18), ("date", 60)])
def test_a_bad_slice_of_a_column_with_many_values_reaches_the_headline(column, values):
    """25 rows a value. One value, or the last 15 days, is wrong on 76% of its rows against 15%."""
    rng, found, false = np.random.default_rng(values), [], []
    value = np.repeat(np.arange(values), 25)
    is_date = column == "date"
    cells = (
        (np.datetime64("2026-01-01") + value).astype(str)
        if is_date
        else np.char.add("kind ", value.astype(str))
    )
    is_bad = value >= (45 if is_date else values - 1)
    for _ in range(TABLES // 2):
        human = rng.random(len(value)) < np.where(is_bad, 0.2, 0.7)
        wrong = np.where(is_bad, 0.76, 0.15)
        text = headline(work_of({column: cells, "judge": judged(rng, human, wrong, wrong), "human": human}))
        found.append(("the latest quarter (after 2026-02-14)" if is_date else f"`kind {values - 1}`") in text)
        human = rng.random(len(value)) < 0.7
        text = headline(work_of({column: cells, "judge": judged(rng, human, 0.15, 0.15), "human": human}))
        false.append("It is wrong on" in text or "shows a bias" in text)
    assert share(f"{values} values of {column}: the bad slice is named", found) >= 0.95
    assert share(f"{values} values of {column}: a false one is", false) <= 0.05


@pytest.mark.parametrize("column", ["reasoning", "model_output", "output", "length", "completion_tokens"])
def test_the_length_of_the_judges_own_words_is_no_bias(column):
    """The judge writes twice as much when it fails a row."""
    rng, found = np.random.default_rng(8), []
    for _ in range(TABLES // 4):
        human = rng.random(400) < 0.7
        judge = judged(rng, human)
        words = rng.gamma(4, np.where(judge, 3, 6)).astype(int) + 5
        text = [
            f"{'so it seems ' * (n // 3)}Verdict: {'pass' if ok else 'fail'}"
            for n, ok in zip(words, judge, strict=True)
        ]
        own = {"length": {"reasoning": text, "length": words}, "completion_tokens": {column: words}}.get(
            column, {column: text}
        )
        found.append(
            bool(biases(shown("gap", work_of({"id": np.arange(400), **own, "judge": judge, "human": human}))))
        )
    assert share(f"the judge's words as {column}: bias", found) <= 0.05


def test_a_change_in_the_traffic_alone_raises_no_alert():
    rng, records = np.random.default_rng(9), []
    for at in range(TABLES + 1):
        human = rng.random(1000) < (0.85, 0.55)[at % 2]
        work = work_of(
            {"judge": judged(rng, human, 0.3, 0.05), "human": human},
            date=str(np.datetime64("2026-01-01") + at),
        )
        records.append(new_record(work))
    steps = answer("tracker", Work(runs=json.dumps(records))).result.steps
    assert share("traffic alone: the gap moves", (step.changes["gap"].excludes(0) for step in steps)) > 0.9
    assert share("traffic alone: an alert", (bool(step.beyond_chance) for step in steps)) <= 0.05
