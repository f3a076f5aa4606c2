"""Builders that tests share. They run inside the browser bundle too, so they import nothing heavy."""

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from calc.columns.resolver import Resolution
from calc.data.account import Ledger
from calc.data.ratings import Verdicts
from calc.data.study import Study
from calc.data.table import Column, Table
from calc.settings import Settings

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    """A public file that is not part of the project, such as "data/nq301.csv". Skips the test without it."""
    if not (SHARED / name).exists():
        pytest.skip(f"{name} is not here")
    return SHARED / name


def verdicts(a, b, c, d):
    """The judge's and the human's column, as 1 and 0, for a two-by-two."""
    return [1] * (a + b) + [0] * (c + d), [1] * a + [0] * b + [1] * c + [0] * d


def grouped(column, groups):
    """Keyword arguments for `study_of` or `csv_of`, from each group's (a, b, c, d)."""
    columns = {"judge": [], "human": [], column: []}
    for label, counts in groups.items():
        judge, human = verdicts(*counts)
        columns["judge"] += judge
        columns["human"] += human
        columns[column] += [label] * len(judge)
    return columns


def study_of(judge, human, settings=None, pairwise=False, **columns):
    """A study made without the reader. Verdicts are 1, 0 or a `Missing`; other cells become text."""
    columns = {"judge": judge, "human": human, **columns}
    table = Table(Column(name, list(map(str, cells))) for name, cells in columns.items())
    settings = replace(settings or Settings(), judge="judge", human=("human",))
    sides = [
        Verdicts((name,), np.array(columns[name], np.intp), pairwise=pairwise) for name in ("judge", "human")
    ]
    return Study(table, settings, Resolution(table, settings).schema, *sides, Ledger.of(len(table)))


def csv_of(**columns):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([list(columns), *zip(*columns.values(), strict=True)])
    return text.getvalue()


#: Would be markup in a page, in Markdown or in a terminal, if it were not kept as text.
MARKUP = '<img src=x onerror="alert(1)">*a* [b](//c) `d` | &amp; {{7*7}} \x1b[31m'


def figures_in(html):
    """Every number that a reader would see, in order."""
    return re.findall(r"[−+]?\d[\d,]*(?:\.\d+)?%?(?<!,)", re.sub(r"<[^>]*>|&#\d+;", " ", str(html)))
