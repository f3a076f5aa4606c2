"""Rows of cells to a table: find the header under any title, and drop what is not data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, zip_longest

import numpy as np

from calc.arrays import Integers
from calc.columns import roles
from calc.columns.profile import claim_of, names_a_verdict
from calc.columns.roles import Claim
from calc.data.account import Ledger
from calc.data.table import Column, Table, fold
from calc.data.vocabulary import PAIRS, is_no_verdict, is_number, is_verdict, slot, spelling
from calc.errors import Refusal
from calc.read import limits
from calc.read.formats import totals
from calc.read.source import Sheet

Row = Sequence[str]
#: How many rows are looked at to tell the layout.
SAMPLE_ROWS = 30
_NO_ROWS = "There is no table here: it needs a header and at least one row under it."
_DECIMAL = re.compile(r"-?\d+([.,])(?:\d\d?|\d{4,})")


def from_rows(
    rows: list[Row], *, first: int = 1, decimal_comma: bool = False, has_header: bool = False
) -> Sheet:
    """`first` is the number that the first of the rows has in its file. `has_header` says that it is one."""
    filled = list(map(any, rows))
    rows, numbers = list(compress(rows, filled)), np.flatnonzero(filled) + first
    if not any(map(_filled, rows)):
        raise Refusal("There is no table here: the input is empty.")
    limits.check_columns(max(map(len, rows)))
    top = 0 if has_header else _top(rows[:SAMPLE_ROWS])
    notes = [f"Skipped {_lines(top)} above the table."] if top else []
    if not has_header and _is_data(rows[top], rows[top + 1 : top + SAMPLE_ROWS]):
        del rows[:top]
        header = [""] * max(map(len, rows))
        notes.append("The table has no header, so its columns are numbered.")
    else:
        header = list(rows[top])
        for at in range(max(top, 1), min(top + 2, len(rows))):
            if grouped := _joined(rows[at - 1], rows[at]):
                header, top, notes = grouped, at, ["Read the two rows of the header as one."]
        del rows[: top + 1]
    limits.check_records(len(rows))
    numbers = numbers[len(numbers) - len(rows) :]
    foot = rows[len(rows) - totals.count(rows) :]
    numbers, of_foot = np.split(numbers, [len(rows) - len(foot)])
    if foot:
        del rows[-len(foot) :]
        notes.append(f"Skipped {_lines(len(foot))} of totals under the table.")
    overlong: list[Row] = []
    of_overlong = numbers[:0]
    if len(lengths := set(map(len, rows))) > 1 or lengths != {len(header)}:
        header = ["", *header] if _has_row_names(header, rows) else header
        fits, spills = _fitting(len(header), rows)
        overlong, of_overlong = list(compress(rows, spills)), numbers[np.array(spills, bool)]
        rows, numbers = _padded(len(header), compress(rows, fits)), numbers[np.array(fits, bool)]
    decimal_comma = _writes_decimal_commas(rows[: SAMPLE_ROWS - 1], decimal_comma)
    columns, numbers = _data_only(header, turned(rows), numbers)
    sheet = Sheet(_table(header, columns, decimal_comma), tuple(notes), history=Ledger.numbered(numbers))
    if not len(sheet.table):
        raise Refusal(_NO_ROWS)
    for dropped, own, reason in (
        (
            overlong,
            of_overlong,
            "more cells than the header, so a separator in the text may have shifted them",
        ),
        (foot, of_foot, "an average or a total under the table"),
    ):
        sheet = sheet.without(
            _table(header, list(zip_longest(*dropped, fillvalue="")), decimal_comma), reason, own
        )
    return sheet


def from_columns(
    columns: list[list[str]], *, first: int = 1, decimal_comma: bool = False, has_header: bool = False
) -> Sheet:
    """As `from_rows`, without turning the table twice where it is only a header and data."""
    head: list[Row] = list(zip(*(column[:SAMPLE_ROWS] for column in columns), strict=True))
    has_no_empty_row = any(map(all, columns))
    if (
        not has_no_empty_row
        or not _filled(head[0])
        or _top(head)
        or _is_data(head[0], head[1:])
        or _joined(head[0], head[1])
        or totals.may_be_under(columns)
    ):
        return from_rows(
            list(zip(*columns, strict=True)), first=first, decimal_comma=decimal_comma, has_header=has_header
        )
    header = [column.pop(0) for column in columns]
    limits.check_records(len(columns[0]))
    body, numbers = _data_only(header, list(columns), np.arange(len(columns[0])) + first + 1)
    if not body:
        raise Refusal(_NO_ROWS)
    table = _table(header, body, _writes_decimal_commas(head[1:], decimal_comma))
    return Sheet(table, history=Ledger.numbered(numbers))


def turned(rows: Sequence[Row]) -> list[Row]:
    """The columns of rows of one width. `zip` takes twice as long, with an iterator for each row."""
    cells: list[str] = []
    for row in rows:
        cells += row
    width = len(rows[0]) if rows else 0
    return [cells[at::width] for at in range(width)]


def distinct_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for at, written in enumerate(names, 1):
        name = stem = " ".join(written.replace("\ufeff", "").split()) or f"unnamed {at}"
        copy = 1
        while name in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken[name] = None
    return list(taken)


def _lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count} lines"


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _top(sample: Sequence[Row]) -> int:
    """The first row of the table. A title fills fewer cells than the rows under it."""
    filled = list(map(_filled, sample))
    usual = sorted(filled)[len(filled) // 2]
    first = next(at for at, count in enumerate(filled) if 2 * count > usual)
    # "Judge:, gpt-4" can be as wide as half of a narrow table, but the header is wider still.
    for at in range(first + 1, len(sample) - 1):
        spelled = list(map(spelling, sample[at]))
        if filled[at] >= usual and any(map(is_verdict, spelled)) and not _names_verdicts(sample[at]):
            break
        if filled[at] > filled[first] and is_header(sample[at]):
            return at if _names_verdicts(sample[at]) > _names_verdicts(sample[first]) else first
    return first


def is_header(row: Row) -> bool:
    """Whether the row names a verdict, and holds no number."""
    return _names_verdicts(row[: limits.MAX_COLUMNS]) > 0 and not any(map(is_number, row))


def _names_verdicts(row: Row) -> int:
    return sum(len(cell) < 40 and not is_verdict(spelling(cell)) and names_a_verdict(cell) for cell in row)


def _joined(above: Row, header: Row) -> list[str] | None:
    """One header from two rows, if merged cells tell repeated names apart, and both sides are named."""
    repeated = [
        name
        for name, times in Counter(filter(str.strip, header)).items()
        if times > 1 and not is_verdict(spelling(name)) and not is_number(name)
    ]
    # One repeated word may be a first row's two verdicts, as "cat" under both "judge" and "human".
    if len(repeated) < 2 and not any(claim_of(name)[1] == Claim.LEANING for name in repeated):
        return None
    padded = [cell.strip() for cell in (*above, *[""] * len(header))]
    spread: Iterable[str] = accumulate(padded[: len(header)], lambda last, cell: cell or last)
    groups = list(spread)
    names = [f"{group} {name}".strip() for group, name in zip(groups, header, strict=True)]
    sides = {claim_of(name)[0] for name, own in zip(names, header, strict=True) if own in repeated}
    is_merged = len(set(groups)) < len(header) or len(repeated) == 1
    return names if is_merged and {"judge", "human"} <= sides and len(set(names)) == len(names) else None


def _is_data(top: Row, below: Sequence[Row]) -> bool:
    """Whether the top row reads like the rest in every column of verdicts or numbers."""
    alike = []
    for written, column in zip(top, zip_longest(*below, fillvalue=""), strict=False):
        cell = spelling(written)
        values = {value for value in map(spelling, column) if value and not is_no_verdict(value)}
        if not cell or not values or is_no_verdict(cell):
            continue
        if all(map(is_number, values)):
            alike.append(is_number(cell))
        elif all(map(is_verdict, values)):
            opposites = {word for pair in PAIRS if cell in pair for word in pair}
            paired = slot(cell) is not None and any(slot(value) is not None for value in values)
            heads_capitals = written in ("a", "b") and "".join(column).isupper()
            alike.append((cell in values or bool(opposites & values) or paired) and not heads_capitals)
        elif cell in values and not names_a_verdict(cell) and not _is_repeated(top, below):
            alike.append(True)
        if alike and not alike[-1]:
            return False
    return bool(alike)


def _is_repeated(top: Row, below: Sequence[Row]) -> bool:
    return tuple(top) in map(tuple, below) and len(set(top)) == len(top)


def _writes_decimal_commas(sample: Sequence[Row], otherwise: bool) -> bool:
    """From the numbers that can be read in one way only, such as 0,85."""
    marks = {found[1] for row in sample for cell in row if (found := _DECIMAL.fullmatch(cell))}
    return marks == {","} if marks else otherwise


def _fitting(width: int, rows: list[Row]) -> tuple[list[bool], list[bool]]:
    """Which rows fit under the header, and which spill past it. A row of spaces does neither."""
    spills = [len(row) > width and _filled(row[width:]) > 0 for row in rows]
    overlong = list(compress(rows, spills))
    if 2 * len(overlong) > len(rows):
        raise Refusal(
            f"The header has {width} cells, but the row that starts “{overlong[0][0][:40]}” has "
            f"{len(overlong[0])}. Name every column, and put quotes round cells that hold the separator."
        )
    return [len(row) == width or (_filled(row) > 0 and not _filled(row[width:])) for row in rows], spills


def _padded(width: int, rows: Iterable[Row]) -> list[Row]:
    padding = [""] * width
    return [row if len(row) == width else [*row, *padding][:width] for row in rows]


def _has_row_names(header: Row, rows: Sequence[Row]) -> bool:
    """R writes a name before each row, and nothing above them in the header."""
    return (
        Counter(map(len, rows)).keys() == {len(header) + 1}
        and any(row[-1].strip() for row in rows)
        and not roles.ID.fits(header[0])
        and len({row[0] for row in rows if row[0].isdecimal()}) == len(rows) > 2
    )


def _data_only(header: Row, columns: list[Row], numbers: Integers) -> tuple[list[Row], Integers]:
    """Without repeats of the header, as when files are run together, and without rows of spaces."""
    if not columns:
        return columns, numbers
    at = next((at for at, name in enumerate(header) if name.strip()), 0)
    marks = {header[at], header[at].strip(), "\ufeff" + header[at], " "} - {""}
    if marks.isdisjoint(columns[at]):
        return columns, numbers
    names = [fold(name.lstrip("\ufeff")) for name in header]

    def is_data(row: Row) -> bool:
        return row[at] not in marks or (_filled(row) > 0 and [fold(c.lstrip("\ufeff")) for c in row] != names)

    kept = list(map(is_data, zip(*columns, strict=True)))
    rows = compress(zip(*columns, strict=True), kept)
    return turned(list(rows)), numbers[np.array(kept)]


def _table(header: Row, columns: Sequence[Row], decimal_comma: bool) -> Table:
    named = zip_longest(header[: len(columns)], columns, fillvalue="")
    kept = [(name, cells) for name, cells in named if name.strip() or any(map(str.strip, cells))]
    names = distinct_names(name for name, _ in kept)
    return Table(
        Column(name, cells, decimal_comma=decimal_comma) for name, (_, cells) in zip(names, kept, strict=True)
    )
