"""The plan and the estimates through the command, and their wording in every state."""

import csv
import io
from pathlib import Path

import pytest

from calc.read import parse
from calc.settings import Settings
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import MARKDOWN, PAGE
from judge_gap.views.answer import answer
from tests.support import csv_of, shared_file, verdicts

FILLED = (Path(__file__).parents[1] / "formats/samples/plan-v1.csv").read_text()
JUDGE, HUMAN = verdicts(40, 5, 10, 25)
PARTLY_LABELLED = csv_of(judge=JUDGE + [1] * 100 + [0] * 20, human=HUMAN + [""] * 120, topic="ab" * 100)
UNLABELLED = csv_of(id=range(90), judge=[0] * 15 + [1] * 75, confidence=[0.6] * 90)


def test_the_plans_json(command):
    rows = command("plan", UNLABELLED, "--budget", "40", "--format", "json").json["rows"]
    assert {(row["stratum"], row["reason"], row["weight"]) for row in rows} == {
        ("fail", "stratum coverage (fail)", 1),
        ("pass", "judge was unsure", 1),
        ("pass", "stratum coverage (pass)", 69 / 19),
    }
    assert len({row["id"] for row in rows}) == 40


def test_the_plan_says_what_a_random_sample_would_hold(command):
    assert "A random 40 would hold 6.7 flagged rows" in command("plan", UNLABELLED, "--budget", "40").out


def test_the_plan_words_its_reasons_plainly(command):
    text = command("plan", UNLABELLED, "--budget", "40").out
    assert "stratum coverage" not in text
    assert text.count("| fail | to look for false alarms |") == 15
    assert text.count("| pass | to look for misses |") == 19
    assert "| passed | to look for misses | 19 |" in text


def test_a_plan_without_ids_says_that_order_counts(command):
    assert "depends on their order" in command("plan", PARTLY_LABELLED).out


def test_the_estimates_json(command):
    found = command("estimate", PARTLY_LABELLED, "--labels-chosen", "judge-verdict", "--format", "json").json
    misses, false_alarms = 145 * 5 / 45, 55 * 10 / 35
    assert found["gap"]["value"] == pytest.approx((misses - false_alarms) / 200)
    assert found["corrected_pass_rate"]["value"] == pytest.approx(100 / 120 * 40 / 45 + 20 / 120 * 10 / 35)


def test_labels_picked_by_hand_give_nulls(command):
    found = command("estimate", PARTLY_LABELLED, "--labels-chosen", "by-hand", "--format", "json").json
    assert (found["catch_rate"], found["gap"], found["corrected_pass_rate"]) == (None, None, None)


@pytest.mark.parametrize(
    "view, text, options, named",
    [
        ("estimate", PARTLY_LABELLED, [], "--labels-chosen"),
        ("estimate", FILLED, ["--by", "colour"], "--by"),
        ("estimate", FILLED, ["--traffic", "9,5"], "traffic"),
        (
            "estimate",
            FILLED.replace("unsure,pass", "unsure,").replace("unsure,fail", "unsure,"),
            [],
            "no labels yet",
        ),
        ("plan", "id,judge\n1,pass\n1,fail\n", [], "--key"),
        ("plan", UNLABELLED, ["--budget", "0"], "budget"),
    ],
)
def test_what_cannot_be_answered_names_its_option(command, view, text, options, named):
    outcome = command(view, text, *options)
    assert outcome.status == 2
    assert named in outcome.err


@pytest.mark.parametrize("medium", [PAGE, MARKDOWN])
@pytest.mark.parametrize(
    "view, text, settings, said",
    [
        ("estimate", FILLED, {"by": "confidence"}, "For all 12 rows, from 8 labels"),
        (
            "estimate",
            FILLED.replace("1 unsure,fail\n5", "1 unsure,\n5"),
            {},
            "until every stratum has a label",
        ),
        ("estimate", FILLED.replace("v1 measure", "v1 diagnose"), {}, "describe only themselves"),
        ("estimate", FILLED.replace("seed 0", "seed 1", 1), {}, "cut, repeated or edited"),
        ("estimate", PARTLY_LABELLED, {"labels_chosen": "random", "traffic": (90, 100)}, "of other traffic"),
        ("estimate", PARTLY_LABELLED, {"labels_chosen": "human-label"}, "that only the judge saw"),
        ("estimate", PARTLY_LABELLED, {"labels_chosen": "by-hand"}, "draw a plan to measure"),
        (
            "estimate",
            csv_of(judge=JUDGE, human=HUMAN, topic="ab" * 40),
            {"by": "topic"},
            "all 80 rows labelled",
        ),
        (
            "estimate",
            "judge,human\npass,pass\npass,\n",
            {"labels_chosen": "random"},
            "there is no catch rate",
        ),
        (
            "estimate",
            None,
            {"counts": (5, 5, 5, 5), "labels_chosen": "human-label", "traffic": (1, 2)},
            "no better",
        ),
        ("plan", UNLABELLED, {"purpose": "diagnose", "budget": 40}, "no rate for the whole table"),
        ("plan", UNLABELLED, {"budget": 500}, "That is the whole table"),
        ("plan", UNLABELLED, {"budget": 1}, "too few"),
        ("plan", csv_of(judge=["pass"] * 30), {"budget": 10, "guess": (0, 0)}, "no catch rate to measure"),
        ("plan", FILLED, {}, "A random 8"),
    ],
)
def test_each_state_has_its_words(medium, view, text, settings, said):
    work = Work((parse(text),) if text else (), Settings(**settings))
    assert said in answer(view, work).render(medium)


@pytest.mark.parametrize(
    "name, reading, key",
    [
        ("nq301.csv", [], ["--key", "id,answer"]),
        ("inspect.eval", [], []),
        ("medjudge-gpt-4.1.csv", [], []),
        ("medjudge.jsonl", [], ["--where", "judge_model=openai/gpt-4.1"]),
        ("llmrubric-scores.csv", ["--judge", "argmax_llm", "--pass-at", "3"], []),
        ("pandalm-judge.json", ["--pass", "1", "--fail", "2"], []),
    ],
)
def test_a_real_table_makes_the_round_trip(command, name, reading, key):
    written = command(
        "plan", shared_file(f"data/{name}"), "--budget", "30", "--format", "csv", *reading, *key
    )
    rows = list(csv.DictReader(io.StringIO(written.out, newline="")))
    for row in rows:
        row["human"] = row["plan_reason"] and row["plan_stratum"]
    text = csv_of(**{column: [row[column] for row in rows] for column in rows[0]})
    found = command("estimate", text, "--format", "json", *reading).json
    assert (found["labels_chosen"], found["labelled"], found["disagreement"]["value"]) == ("plan", 30, 0)
