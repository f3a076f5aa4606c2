"""Columns, and their cells as integers."""

import numpy as np
import pytest

from calc.data import keys
from calc.data.table import Column, code

IDS = [f"q{number}" for number in range(500, 0, -1)]


@pytest.mark.parametrize(
    "cells", [[], ["a"], ["b", "a", "b", ""], IDS, [*IDS, "q7"], IDS * 2, ["x", "x", *IDS]], ids=len
)
def test_cells_are_numbered_in_the_order_in_which_they_first_appear(cells):
    coded, values = code(cells), sorted(set(cells), key=cells.index)
    assert list(coded.values) == values
    assert coded.codes.tolist() == [values.index(cell) for cell in cells]


@pytest.mark.parametrize(("rows", "cells"), [([], []), ([1], ["no"]), ([2, 0, 0], ["", "yes", "yes"])])
def test_any_number_of_rows_can_be_taken(rows, cells):
    column, rows = Column("judge", ["yes", "no", ""]), np.array(rows, np.intp)
    assert column.take(rows).cells == keys.picked(column, rows).cells == cells
    assert sorted(column.values_at(rows)) == sorted(set(cells))


def test_a_recast_column_reads_its_numbers_in_its_own_style():
    column = Column("size", ["1,234", "5,678", ""])
    assert column.numbers[0] == 1234
    assert column.recast(decimal_comma=True).numbers[0] == 1.234
    assert column.filled.tolist() == [True, True, False]
