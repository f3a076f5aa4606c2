"""The command's loop on more judged rows than can be labelled, and what it shows while it works."""

import csv
import io
import json
from pathlib import Path

import pytest

from calc import progress
from calc.read import limits
from judge_gap import cli, progress_line
from tests.benchmarks.traffic import by_hand, traffic
from tests.support import csv_of

ROWS = 21_000


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(scope="module")
def week():
    return traffic(ROWS, response_length=20)


@pytest.fixture
def run(week, tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week.csv").write_bytes(week.text.encode())

    def run(*words):
        status, (out, err) = cli.main(words), capfd.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


def labelled_plan(run, week):
    rows = list(csv.DictReader(io.StringIO(run("plan", "week.csv", "--budget", "400", "--format", "csv"))))
    return [row | {"human": week.truth[row["id"]] if row["plan_order"] else ""} for row in rows]


def save(name, rows):
    Path(name).write_bytes(csv_of(**{column: [row[column] for row in rows] for column in rows[0]}).encode())


def values(printed, names):
    return {name: json.loads(printed)[name]["value"] for name in names}


def test_a_filled_plan_gives_the_estimates_whole_or_joined_back(run, week):
    rows = labelled_plan(run, week)
    save("whole.csv", rows)
    # Someone has also labelled a row that was not chosen.
    stray = next(row for row in rows if not row["plan_order"]) | {"human": "pass"}
    save("chosen.csv", [stray, *(row for row in rows if row["plan_order"])])
    for files in (["whole.csv"], ["week.csv", "chosen.csv"]):
        printed = run("estimate", *files, "--by", "topic", "--format", "json")
        found = json.loads(printed)
        assert values(printed, week.rates) == pytest.approx(by_hand(rows))
        assert sum(group["rows"] for group in found["groups"]) == found["rows"] == ROWS
        for name, truth in week.rates.items():
            assert found[name]["interval"][0] < truth < found[name]["interval"][1]


def test_a_report_on_distinct_texts_names_none_of_them(run, week):
    save("whole.csv", labelled_plan(run, week))
    report = run("report", "whole.csv")
    assert f"400 of {ROWS:,} rows" in report
    assert "req-" not in report
    assert "About order" not in report


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_CELLS"])
def test_a_plan_that_would_pass_a_limit_holds_the_chosen_rows_alone(run, week, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, len(week.text.encode()) if limit == "MAX_BYTES" else 10 * (ROWS + 1))
    save("plan.csv", rows := labelled_plan(run, week))
    printed = run("estimate", "plan.csv", "--format", "json")
    assert (len(rows), json.loads(printed)["rows"]) == (400, ROWS)
    assert values(printed, week.rates) == pytest.approx(by_hand(rows))


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_the_command_shows_progress_on_a_terminal_only(run, monkeypatch, stream):
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", stderr := stream())
    assert run("plan", "week.csv").startswith("Label **100 rows**")
    shown = stderr.getvalue()
    assert ("\rjudge-gap: Drawing the plan... 0%" in shown, shown == "") == (
        stream is Terminal,
        stream is not Terminal,
    )


def test_the_line_waits_for_long_work_and_is_wiped_after_a_failure():
    terminal, times = Terminal(), iter([0, 0.5, 1, 2, 3])
    with pytest.raises(ZeroDivisionError), progress_line.progress_on(terminal, times.__next__):  # noqa: PT012
        for doing, share in (("Early", 0.1), ("Reading", 0.5), ("Reading", 0.501), ("Sum", None)):
            progress.report(doing, share)
        raise ZeroDivisionError
    progress.report("Afterwards")
    lines = ["judge-gap: Reading... 50%", "judge-gap: Sum...        ", " " * 17]
    assert terminal.getvalue() == "".join(f"\r{line}\r" for line in lines)
