"""The rows of averages, deviations or totals at the foot of a spreadsheet."""

import re
from collections.abc import Sequence

import numpy as np

from calc.data.table import to_number
from calc.data.vocabulary import is_no_verdict, is_number, is_verdict, spelling

Row = Sequence[str]
_MOST_ROWS, _SAMPLE = 8, 30
_LABEL = re.compile(
    r"((grand )?(totals?|sum)|average|avg|mean|median|pass rate|agreement"
    r"|st(an)?d(ard)?\.? ?(dev(iation)?)?):?"
)


def count(rows: Sequence[Row]) -> int:
    """How many of the last rows sum up the others, by their label or by their figures."""
    for size in range(min(_MOST_ROWS, len(rows) - 2), 0, -1):
        foot, sample = rows[-size:], rows[: min(_SAMPLE, len(rows) - size)]
        if all(_is_labelled(row, sample) or _is_odd(row, sample) for row in foot) and all(
            _is_labelled(row, sample) or _sums_up(row, rows[:-size]) for row in foot
        ):
            return size
    return 0


def may_be_under(columns: Sequence[Sequence[str]]) -> bool:
    """Whether `count` might find any under these columns and their header. It turns only a few rows."""
    if len(columns[0]) <= _SAMPLE + _MOST_ROWS:
        return True
    sample = list(zip(*(column[1 : _SAMPLE + 1] for column in columns), strict=True))
    last = [column[-1] for column in columns]
    return _is_labelled(last, sample) or _is_odd(last, sample)


def _parts(row: Row) -> tuple[dict[int, str], dict[int, str]]:
    """A row's words and its figures, by column. A formula that failed is neither."""
    cells = {at: spelling(cell) for at, cell in enumerate(row) if cell.strip() and not cell.startswith("#")}
    figures = {at: cell for at, cell in cells.items() if is_number(cell)}
    return {at: cell for at, cell in cells.items() if at not in figures}, figures


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _numbers(rows: Sequence[Row], at: int) -> list[float]:
    cells = _column(rows, at)
    known = {cell: to_number(spelled) for cell in set(cells) if is_number(spelled := spelling(cell))}
    return [known[cell] for cell in cells if cell in known]


def _has_new_label(words: dict[int, str], sample: Sequence[Row]) -> bool:
    """One word at most, and no category or verdict of that name."""
    return len(words) <= 1 and not any(
        is_verdict(word) or is_no_verdict(word) or word in map(spelling, _column(sample, at))
        for at, word in words.items()
    )


def _is_labelled(row: Row, sample: Sequence[Row]) -> bool:
    words, figures = _parts(row)
    return (
        bool(figures)
        and any(_LABEL.fullmatch(word) and at < min(figures) for at, word in words.items())
        and _has_new_label(words, sample)
    )


def _is_odd(row: Row, sample: Sequence[Row]) -> bool:
    """Whether it lacks the id that every row has, or its figures are all unlike those above them."""
    words, figures = _parts(row)
    if not figures or not _has_new_label(words, sample):
        return False
    return _lacks_id(row, sample) or all(_is_unlike(float(n), sample, at) for at, n in figures.items())


def _lacks_id(row: Row, sample: Sequence[Row]) -> bool:
    """It has a blank, or a word among numbers, under a first column whose cells all differ."""
    at = next((at for at, cell in enumerate(sample[0]) if cell.strip()), 0)
    ids, own = _column(sample, at), _column([row], at)[0].strip()
    is_id = all(ids) and len(set(ids)) == len(ids) > 2 and not any("." in i and is_number(i) for i in ids)
    return is_id and (not own or (all(map(str.isdecimal, ids)) and not is_number(own)))


def _is_unlike(figure: float, rows: Sequence[Row], at: int) -> bool:
    """A fraction under whole numbers, more than any of them, or a number under verdicts in words."""
    if not (numbers := _numbers(rows, at)):
        return any(is_verdict(spelling(cell)) for cell in _column(rows[:_SAMPLE], at))
    return figure > max(numbers) or (_is_fraction(figure, numbers))


def _is_fraction(figure: float, numbers: Sequence[float]) -> bool:
    return bool(figure % 1) and not any(number % 1 for number in numbers)


def _sums_up(row: Row, body: Sequence[Row]) -> bool:
    """Whether each figure is a statistic of its column, as far as its digits go."""
    figures = _parts(row)[1]
    columns = {at: _numbers(body, at) for at in figures}
    # Figures that were pasted as values go stale when a row is edited.
    if _lacks_id(row, body[:_SAMPLE]) and all(
        _is_fraction(float(n), columns[at]) for at, n in figures.items()
    ):
        return True
    return len(body) > 3 and all(_is_statistic(row[at], body, at, columns[at]) for at in figures)


def _is_statistic(cell: str, body: Sequence[Row], at: int, numbers: Sequence[float]) -> bool:
    spelled = spelling(cell)
    figure, digits = float(spelled), len(spelled.partition(".")[2])
    if not numbers:  # a count or a share of the verdicts, and no stray 1 or 0
        return figure not in (0, 1) and _is_unlike(figure, body, at)
    values, is_percent = np.array(numbers), cell.strip().endswith("%")
    spread = [of(ddof=lost) for of in (values.std, values.var) for lost in range(min(2, len(values)))]
    known = np.array([values.mean(), values.sum(), len(values), *spread]) * (100 if is_percent else 1)
    rounding = 0.5 * 10.0**-digits if digits or is_percent else 0
    return bool((abs(known - figure) <= rounding + 1e-9).any())
