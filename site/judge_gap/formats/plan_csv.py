"""The plan as a file: the whole table, the `plan_*` columns, and a `human` column to fill in."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count, islice

import numpy as np

from calc.data.formula_guard import guarded
from calc.data.plan_columns import COLUMNS, HUMAN, HUMAN_BEFORE, ORDER, Plan, to_columns
from calc.data.study import Study
from calc.data.table import Column, Table, fold
from calc.plan import plan_of
from calc.progress import BATCH, tracked
from calc.read import limits
from judge_gap.formats.labels import CRITERION, NOTE

#: Bytes that are left under the limit, for the labels and notes that the file comes back with.
_ROOM_FOR_LABELS = 1_000_000


def write(study: Study) -> str:
    """A study's plan, with no label yet."""
    return of_planned(with_plan(study.table, plan_of(study), human=[""] * len(study.table)))


def of_planned(table: Table) -> str:
    """A table that has its plan's columns. If it would be too large to read back, only its rows in use."""
    if len(table) * len(table.names) <= limits.MAX_CELLS:
        pieces = list(_pieces(table))
        size = sum(len(piece.encode(errors="replace")) for piece in pieces)
        if size + _ROOM_FOR_LABELS <= limits.MAX_BYTES:
            return "".join(pieces)
    filled = (table[name].cells for name in (ORDER, HUMAN, NOTE, CRITERION) if name in table)
    return as_csv(table.where(np.array(list(map(any, zip(*filled, strict=True))))))


def with_plan(table: Table, plan: Plan, human: list[str]) -> Table:
    """An earlier plan's columns give way, and an earlier `human` column is kept unless it is empty."""
    kept: list[Column] = []
    for column in table:
        if fold(column.name) == HUMAN:
            if column.distinct:
                kept.append(Column(_free_name({*table.names, *(other.name for other in kept)}), column.cells))
        elif column.name not in COLUMNS:
            kept.append(column)
    return Table([*kept, *to_columns(plan), Column(HUMAN, human)])


def as_csv(columns: Iterable[Column]) -> str:
    """No cell, and no header, runs as a formula."""
    return "".join(_pieces(list(columns)))


def _pieces(columns: Collection[Column] | Table) -> Iterator[str]:
    """A batch of lines at a time, because `StringIO` takes four bytes for each character."""
    rows = zip(*map(guarded, columns), strict=True)
    lines = iter(tracked("Writing the file", rows, next((len(each.cells) for each in columns), 0)))
    while batch := list(islice(lines, BATCH)):
        text = io.StringIO()
        csv.writer(text).writerows(batch)
        yield text.getvalue()


def _free_name(taken: set[str]) -> str:
    names = chain([HUMAN_BEFORE], (f"{HUMAN_BEFORE}_{number}" for number in count(2)))
    return next(name for name in names if name not in taken)
