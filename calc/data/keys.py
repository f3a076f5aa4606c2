"""Rows as integer keys, so that grouping and matching are array operations."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain

import numpy as np

from calc.arrays import Integers, Mask
from calc.data.table import Column, Table, code, fold, looked_up
from calc.memo import remembered

_FEW = 50
_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:[.,]0+)?")


def combined(parts: Iterable[Integers], rows: int) -> Integers:
    """One code for each distinct combination, from 0 up with no gaps."""
    keys, size = np.zeros(rows, np.int64), 1
    for part in parts:
        values = int(part.max(initial=0)) + 2
        if size * values >= 2**62:
            keys, size = _ranks(keys, size), rows
        keys, size = keys * values + part + 1, size * values
    return _ranks(keys, size).astype(np.intp)


def _ranks(keys: Integers, size: int) -> Integers:
    """Each key's place among the distinct ones. Keys below a small `size` need no sorting."""
    if size <= 8 * len(keys):
        taken = np.zeros(size, bool)
        taken[keys.astype(np.intp)] = True
        return (np.cumsum(taken, dtype=np.int64) - 1)[keys.astype(np.intp)]
    order = np.argsort(keys)
    ranked, ranks = keys[order], np.empty_like(keys)
    ranks[order] = np.cumsum(np.concatenate([ranked[:1] * 0, ranked[1:] != ranked[:-1]]))
    return ranks


def keys_of(columns: Sequence[Column], rows: int) -> Integers:
    """One code for each distinct combination of the columns' cells."""
    return combined((comparable(column) for column in columns), rows)


@remembered
def comparable(*columns: Column) -> Integers:
    """Codes for the cells of one column after another, −1 for a blank.

    Case, quote marks, inner spaces and leading zeros count only where they tell two values of a column apart.
    """
    exact = [list(map(str.strip, column.coded.values)) for column in columns]
    if len(columns) == 1 and len(exact[0]) >= _FEW and exact[0] == columns[0].coded.values and all(exact[0]):
        return columns[0].coded.codes
    spellings = exact
    if all(len(values) < min(_FEW, len(c.cells) / 2) for values, c in zip(exact, columns, strict=True)):
        spellings = [list(map(_loosely, values)) for values in exact]  # categories, typed this way and that
    elif len(columns) > 1 and not set(exact[0]).issuperset(exact[1]):
        for respell in (_loosely, _unquoted):
            loose = [list(map(respell, values)) for values in exact]
            if all(len(set(a)) == len(set(b)) for a, b in zip(exact, loose, strict=True)):
                spellings = loose
                break
    shared = code(["", *chain.from_iterable(spellings)]).codes - 1
    starts = accumulate(map(len, exact), initial=1)
    return np.concatenate([shared[start + c.coded.codes] for start, c in zip(starts, columns, strict=False)])


def count(keys: Integers) -> int:
    """How many distinct keys there are."""
    return int(np.count_nonzero(np.bincount(keys)))


def firsts(keys: Integers) -> Integers:
    """The first row of each key, in the order of the rows."""
    return np.flatnonzero(first_of_own(keys) == np.arange(len(keys)))


def first_of_own(keys: Integers) -> Integers:
    """For each row, the first row that has its key."""
    first = np.full(int(keys.max(initial=0)) + 1, len(keys), np.intp)
    np.minimum.at(first, keys, np.arange(len(keys)))
    return first[keys]


def places(keys: Integers, kept: Integers) -> Integers:
    """For each row, the place among the rows `kept` of one that has its key, or −1."""
    place = np.full(int(keys.max(initial=0)) + 1, -1, np.intp)
    place[keys[kept]] = np.arange(len(kept))
    return place[keys]


def repeated(keys: Integers) -> Mask:
    """The rows whose key another row has too."""
    return np.greater(np.bincount(keys, minlength=1)[keys], 1)


def varies(values: Integers, keys: Integers) -> Mask:
    """The rows whose key has more than one value."""
    differs = values != values[first_of_own(keys)]
    return (np.bincount(keys, weights=differs) > 0)[keys]


def picked(column: Column, rows: Integers, name: str | None = None) -> Column:
    """As `Column.take`, where −1 gives a blank."""
    taken = list(looked_up([*column.cells, ""], rows.tolist()))
    return replace(column, name=name or column.name, cells=taken)


def stacked(tables: Sequence[Table]) -> Table:
    """One under another. A column that a table lacks is blank there."""

    def whole(name: str) -> Column:
        cells = list(chain.from_iterable(t[name].cells if name in t else [""] * len(t) for t in tables))
        parts = [table[name] for table in tables if name in table]
        formerly = tuple(old for old in parts[0].formerly if all(old in part.formerly for part in parts))
        return replace(
            parts[0], cells=cells, decimal_comma=any(p.decimal_comma for p in parts), formerly=formerly
        )

    return Table(map(whole, dict.fromkeys(name for table in tables for name in table.names)))


def _unquoted(value: str) -> str:
    return " ".join(value.replace('"', "").split())


def _loosely(value: str) -> str:
    if len(value) < 40 and (number := _WHOLE_NUMBER.fullmatch(value)):
        return number[1]
    return _unquoted(fold(value))
