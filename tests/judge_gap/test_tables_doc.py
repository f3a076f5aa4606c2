"""The examples in "Bring your table" and "Exports and other shapes" are run as they are written."""

import re
from pathlib import Path

import pytest

from calc.constants import MAX_ROWS
from calc.read import limits

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "tables.md").read_text("utf-8")
EXPORTS = (Path(__file__).resolve().parents[2] / "docs" / "exports.md").read_text("utf-8")
EXAMPLES = re.findall(r"```console\n(.*?)```", PAGE + EXPORTS, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.split()[2])
def test_example(example, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"\$ cat (\S+)\n([^$]*)", example):
        Path(name).write_text(content, "utf-8")
    runs = re.findall(r"\$ judge-gap (.*)  # (.*)", example)
    assert len(runs) == example.count("$ judge-gap") > 0
    for arguments, expected in runs:
        outcome = command(*arguments.split(), "--format", "json")
        if expected.startswith("asks for "):
            assert (outcome.status, f"{expected.split()[-1]} " in outcome.err) == (2, True)
        else:
            assert ", ".join(str(outcome.json[cell]) for cell in "abcd") == expected


def test_the_limits_are_the_codes():
    stated = re.findall(r"\| ([\d,]+)(?: MB)? \|", PAGE.split("## Limits")[1])
    kept = (
        MAX_ROWS,
        limits.MAX_BYTES // 10**6,
        limits.MAX_RECORDS,
        limits.MAX_COLUMNS,
        limits.MAX_CELLS,
        limits.MAX_DEPTH,
    )
    assert stated == [f"{limit:,}" for limit in kept]
