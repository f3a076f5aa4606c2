"""Reading a column as something to cut into buckets: numbers, dates or times, but for a few stray cells."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from calc.arrays import Floats, Integers, Mask
from calc.data import moments
from calc.data.moments import DAY, Unit
from calc.data.numerals import is_missing, only_number
from calc.data.table import Column
from calc.memo import remembered

#: Fewer than this share of a column's filled cells may be something else. They count as blank.
STRAY_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Amounts:
    """Each row's place on a line, or NaN."""

    values: Floats
    unit: Unit = "number"
    #: What was measured, if the cells are not taken as they stand.
    measure: str = ""
    #: The distinct cells that are neither blank nor of the column's kind.
    strays: tuple[str, ...] = ()


@remembered
def as_numbers(column: Column) -> Amounts:
    """The cells of a column that are numbers."""
    return Amounts(column.numbers_where_possible)


@remembered
def read_amounts(column: Column, rows: Mask) -> Amounts | None:
    """A column's numbers, dates or times. None if, on these rows, it holds too much else."""
    times = column.times(rows)
    if (found := _read(column, times, lambda cell: 0 if only_number(cell) else None)) is not None:
        values = column.numbers_where_possible
        # Each cell may be a number although the column keeps to no one style.
        is_read = np.array_equal(np.isnan(values[rows]), np.isnan(found[0][rows]))
        return Amounts(values, strays=found[1]) if is_read else None
    if (found := _read(column, times, moments.date_reader(column.coded.values))) is not None:
        seconds, strays = found
        if (seconds % DAY > 0).any():
            return Amounts(seconds, "moment", strays=strays)
        return Amounts(seconds / DAY, "date", strays=strays)
    found = _read(column, times, moments.since_midnight)
    return found and Amounts(found[0], "clock", strays=found[1])


def _read(
    column: Column, times: Integers, read: Callable[[str], int | None]
) -> tuple[Floats, tuple[str, ...]] | None:
    cells, codes = column.coded.values, column.coded.codes
    values, strays, stray_rows, most = np.full(len(cells), np.nan), [], 0, STRAY_SHARE * int(times.sum())
    for at, cell in compress(enumerate(cells), times):
        if (value := read(cell)) is not None:
            values[at] = value
        elif not is_missing(cell):
            strays.append(cell.strip())
            if (stray_rows := stray_rows + int(times[at])) >= most:
                return None
    filled = stray_rows + int(times[~np.isnan(values)].sum())
    return (values[codes], tuple(strays)) if stray_rows < STRAY_SHARE * filled else None
