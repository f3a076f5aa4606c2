import io

import pytest

from tests.support import csv_of, grouped, shared_file

TABLE = csv_of(**grouped("tone", {"warm": (50, 25, 5, 20), "cool": (50, 5, 5, 40), "rare": (1, 0, 0, 0)}))
PARTLY_LABELLED = "judge,human\n" + "1,1\n1,0\n0,0\n0,1\n1,\n" * 10


def test_json_has_the_documented_keys(command):
    found = command("gap", TABLE, "--format", "json").json
    assert [found[key] for key in ("n", "a", "b", "c", "d", "left_out")] == [201, 101, 30, 10, 60, 0]
    assert [found[key] for key in "JHG"] == [131 / 201, 111 / 201, 20 / 201]
    (mode,) = found["modes"]
    assert (mode["mode"], mode["column"], mode["E"], mode["finding"]) == ("tone", "tone", 0.2, "bias")
    assert [[group[key] for key in ("label", "n", "b", "c", "usable")] for group in mode["groups"]] == [
        ["cool", 100, 5, 5, True],
        ["rare", 1, 0, 0, False],
        ["warm", 100, 25, 5, True],
    ]


@pytest.mark.parametrize(
    ("counts", "headline"),
    [
        (
            "30,8,2,10",
            "On 50 rows the judge is **12.0 points more lenient** than the humans (which could be",
        ),
        (
            "60,1,19,20",
            "On 100 rows the judge is **18.0 points stricter** than the humans (more than chance)",
        ),
        (
            "22,3,3,12",
            "On 40 rows the judge passes **as often as the humans**, with 3 misses and 3 false alarms.",
        ),
        (
            "9,0,0,0",
            "**The judge passes every row**. On 9 rows the judge **agrees with the humans every time**.",
        ),
    ],
)
def test_the_headline(command, counts, headline):
    assert command("gap", "--counts", counts).out.startswith(headline)


def test_an_undefined_rate_is_a_dash_with_its_reason(command):
    assert "| Catch rate | – | no human said fail | 0 of 0 |" in command("gap", "--counts", "9,0,0,0").out


def test_the_working_has_the_users_numbers(command):
    working = command("gap", "--counts", "30,8,2,10", "--working").out
    assert "p = (8 + 1)/(50 + 2) = 0.17308,  q = (2 + 1)/(50 + 2) = 0.05769" in working


def test_standard_input(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TABLE.encode())))
    assert command("gap", "-", "--format", "json").json["n"] == 201


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gap", "nowhere.csv"], "Cannot read nowhere.csv"),
        (["gap"], "Name a file"),
        (["gap", TABLE, "--judge", "nobody"], "--judge COL"),
        (["gap", TABLE, "--where", "mood=warm"], "--where COL=VALUE. Choices: judge, human, tone"),
        (["gap", TABLE, "--pass-at", "high"], "takes a number"),
        (["gap", "judge,human\n" + "1,0\n" * 20_001], "20,000"),
        (["gap", TABLE, "--at-least", "catch_rate=80"], "is a fraction"),
        (["gap", TABLE, "--at-least", "luck=0.8"], "not on “luck”"),
        (["gap", PARTLY_LABELLED, "--at-least", "catch_rate=0.1"], "--labels-chosen"),
        (["gap", PARTLY_LABELLED, "--labels-chosen", "by-hand", "--at-most", "gap=1"], "no estimate"),
        (["estimate", PARTLY_LABELLED, "--labels-chosen", "human-label"], "no better than chance"),
        (["report", TABLE, "--date", "01/02/2027"], "2027-01-31"),
    ],
)
def test_a_refusal_or_a_question_exits_with_2(command, arguments, message):
    outcome = command(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.parametrize(
    ("counts", "bound", "status"),
    [
        # Ten caught of ten is 100%, but its interval starts at 0.7225.
        ("10,0,0,10", ["--at-least", "catch_rate=0.8"], 1),
        ("10,0,0,10", ["--at-least", "catch_rate=0.72"], 0),
        # No false alarm in twenty: up to 0.1611.
        ("20,0,0,10", ["--at-most", "false-alarm-rate=0.16"], 1),
        ("20,0,0,10", ["--at-most", "false_alarm_rate=0.17", "--at-least", "gap=-0.2"], 0),
        ("20,0,0,0", ["--at-least", "catch_rate=0"], 1),  # undefined
    ],
)
def test_a_bound_is_on_the_interval(command, counts, bound, status):
    outcome = command("gap", "--counts", counts, *bound)
    assert (outcome.status, "not met" in outcome.err) == (status, bool(status))
    assert "rows the judge" in outcome.out


def test_partly_labelled_rows_say_what_they_describe(command):
    assert "On 40 labelled rows" in command("gap", PARTLY_LABELLED).out
    # 30 passed rows with half of their labels misses, less 10 false alarms, of 50.
    at_random = command("gap", PARTLY_LABELLED, "--labels-chosen", "random")
    assert "Over all 50 rows the judge is **10.0 points more lenient**" in at_random.out


def test_traffic_that_the_error_rates_cannot_explain_gets_no_interval_of_zero_width(command):
    # This judge passes 40 of 55 good rows, so it can hardly pass 900 of 1,000.
    text = command(
        "estimate", "--counts", "40,10,15,35", "--labels-chosen", "human-label", "--traffic", "900,1000"
    ).out
    assert ("could not produce" in text, "100.0% to 100.0%" in text) == (True, False)


def test_a_question_passes_no_terminal_code_on(command):
    outcome = command("gap", '{"judge": "\\u001b[2Jodd", "human": 1}\n{"judge": "pass", "human": 0}\n' * 3)
    assert (outcome.status, "odd" in outcome.err, "\x1b" in outcome.err) == (2, True, False)


def test_a_real_table_names_its_refused_column(command):
    found = command("gap", shared_file("data/medjudge-gpt-4.1.csv"), "--format", "json").json
    assert found["refused"] == [{"column": "theme", "distinct": 29}]
    assert found["modes"][0]["column"] == "response_len"


def test_files_may_stand_on_both_sides_of_an_option(command):
    judged, labels = csv_of(id=range(4), judge=[1, 1, 0, 0]), csv_of(id=range(4), human=[1, 0, 0, 0])
    assert command("gap", judged, "--format", "json", labels).json["b"] == 1
