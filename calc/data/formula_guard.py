"""Keeping a spreadsheet from running or rounding a cell, in a way that reading can undo exactly."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from calc.data.table import Column, Table

GUARD = "'"
#: A spreadsheet keeps this many digits of a number, and turns the rest of a long id into zeros.
SPREADSHEET_DIGITS = 15

# A cell that already looks guarded is guarded again, so that taking one mark off is always right.
_AT_RISK = re.compile(rf"{GUARD}*(?:[\t\r]|\s*[-+=@－＋＝＠]|\d{{{SPREADSHEET_DIGITS + 1},}}\Z)")
_SIGNED_NUMBER = re.compile(rf"[-+](?:\d{{1,{SPREADSHEET_DIGITS}}}(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")


def guard(cell: str) -> str:
    return GUARD + cell if _AT_RISK.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith(GUARD) and guard(cell[1:]) == cell else cell


def guarded(column: Column) -> Iterator[str]:
    """A column's name and then its cells, each as it is written to a file."""
    cells = chain([column.name], column.cells)
    is_at_risk = _AT_RISK.match(column.name) or any(map(_AT_RISK.match, filter(None, column.cells)))
    return map(guard, cells) if is_at_risk else cells


def unguarded(table: Table) -> Table:
    """A table as it was before it was written to a file."""

    def restored(column: Column) -> Column:
        has_marks = any(map(str.startswith, column.cells, repeat(GUARD)))
        return Column(unguard(column.name), list(map(unguard, column.cells)) if has_marks else column.cells)

    return Table(map(restored, table))
