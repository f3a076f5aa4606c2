"""A table of text cells. A column is coded to integers on first use, and only once."""

import math
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import compress, count
from operator import itemgetter
from typing import Any, Literal

import numpy as np

from calc.arrays import Floats, Integers, Mask
from calc.data.numerals import only_number, parse_numbers
from calc.errors import Question

BLANK = -1
Side = Literal["judge", "human"]
#: Folded cells that say "nothing to report".
NOTHING = frozenset(("", "none", "n/a", "na", "null", "nan", "-", "–", "—", "[]"))
#: So many cells are enough to show that most columns repeat a value.
_GLANCE = 200


def fold(text: str) -> str:
    """The form in which cells are compared: case and outer spaces do not count."""
    return text.strip().casefold()


def to_number(text: str) -> float:
    """The finite number in a cell, else NaN."""
    try:
        value = float(text)
    except ValueError:
        return math.nan
    return value if "_" not in text and math.isfinite(value) else math.nan


def listed_names(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """A list of names with commas between, where a known name may have commas of its own."""
    pieces, names = text.split(",") if text else [], []
    while pieces:
        size = next((size for size in range(len(pieces), 1, -1) if is_known(",".join(pieces[:size]))), 1)
        names.append(",".join(pieces[:size]))
        del pieces[:size]
    return names


@dataclass(frozen=True)
class Coded:
    """Distinct values, and each row's index into them."""

    values: Sequence[str]
    codes: Integers


def code(cells: Sequence[str]) -> Coded:
    """Number the distinct cells in the order in which they first appear."""
    index: dict[str, int] = defaultdict(count().__next__)
    if len(set(cells[:_GLANCE])) == _GLANCE:  # ids or texts, which are quicker to number all at once
        if len(values := dict.fromkeys(cells)) == len(cells):
            return Coded(list(cells), np.arange(len(cells)))
        index = dict(zip(values, count()))
    codes = np.empty(len(cells), np.intp)
    struct.pack_into(f"{len(cells)}n", codes.data, 0, *looked_up(index, cells))  # numpy takes twice as long
    return Coded(list(index), codes)


def looked_up(source: Any, keys: Sequence[Any]) -> Sequence[Any]:
    """`source[key]` for each key. In the browser, a call for each would take three times as long."""
    return itemgetter(*keys)(source) if len(keys) > 1 else [source[key] for key in keys]


@dataclass(eq=False)
class Column:
    """A name and a text cell for each row."""

    name: str
    cells: Sequence[str] = field(repr=False)
    _: KW_ONLY
    #: The file suggests that 1,234 is less than two. It matters only where the cells cannot tell.
    decimal_comma: bool = False
    #: Whose verdicts it holds, where its file has settled that.
    side: Side | None = None
    #: The names that it had before it was reshaped.
    formerly: tuple[str, ...] = ()

    @cached_property
    def coded(self) -> Coded:
        """The cells exactly as written."""
        return code(self.cells)

    @cached_property
    def distinct(self) -> int:
        """How many categories there are. Cheaper than listing them."""
        return len(set(map(str.casefold, map(str.strip, self.coded.values))) - {""})

    @cached_property
    def categories(self) -> Coded:
        """Folded cells in sorted order, each under its commonest spelling. Blank cells get `BLANK`."""
        values, codes = self.coded.values, self.coded.codes
        folded = list(map(fold, values))
        spelling: dict[str, str] = {}
        for _, value, key in sorted(zip((-np.bincount(codes)).tolist(), values, folded, strict=True)):
            spelling.setdefault(key, value.strip())
        keys = sorted(spelling.keys() - {""})
        place = {key: at for at, key in enumerate(keys)} | {"": BLANK}
        return Coded(
            [spelling[key] for key in keys], np.array([place[key] for key in folded], np.intp)[codes]
        )

    @cached_property
    def numbers(self) -> Floats | None:
        """Each row's number (NaN where blank), if every other cell is a finite number."""
        parsed = parse_numbers(self.coded.values, decimal_comma=self.decimal_comma)
        return None if parsed is None else parsed[self.coded.codes]

    @cached_property
    def numbers_where_possible(self) -> Floats:
        """Each row's number, or NaN."""
        if self.numbers is not None:
            return self.numbers
        values = self.coded.values
        parsed = parse_numbers(list(map(only_number, values)), decimal_comma=self.decimal_comma)
        return (np.array(list(map(to_number, values))) if parsed is None else parsed)[self.coded.codes]

    @cached_property
    def filled(self) -> Mask:
        """The rows whose cell is not empty."""
        values = self.coded.values
        return np.not_equal(self.coded.codes, values.index("") if "" in values else BLANK)

    def times(self, rows: Integers | Mask) -> Integers:
        """How many of these rows hold each of `coded.values`."""
        return np.bincount(self.coded.codes[rows], minlength=len(self.coded.values))

    def values_at(self, rows: Integers | Mask) -> list[str]:
        """The distinct cells of these rows."""
        return list(compress(self.coded.values, self.times(rows).tolist()))

    def take(self, rows: Integers) -> "Column":
        """The same column with these rows, in this order."""
        return replace(self, cells=list(looked_up(self.cells, rows.tolist())))

    def renamed(self, name: str) -> "Column":
        """The same column under another name. Choices made under the old one still reach it."""
        return self if name == self.name else self.recast(name=name, formerly=(*self.formerly, self.name))

    def recast(self, **changes: Any) -> "Column":
        """The same cells under another name, side or style of numbers. They need not be coded again."""
        changed = replace(self, cells=self.cells, **changes)
        if "coded" in vars(self):
            changed.coded = self.coded
        return changed


class Table:
    """Columns of equal length with distinct names."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self._columns = {column.name: column for column in columns}

    @property
    def names(self) -> tuple[str, ...]:
        """The columns' names, in order."""
        return tuple(self._columns)

    def __len__(self) -> int:
        return next((len(column.cells) for column in self), 0)

    def __iter__(self) -> Iterator[Column]:
        return iter(self._columns.values())

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __getitem__(self, name: str) -> Column:
        return self._columns[name]

    def take(self, rows: Integers) -> "Table":
        """The table with these rows, in this order."""
        return Table(column.take(rows) for column in self)

    def where(self, keep: Mask) -> "Table":
        """The table with the rows that a mask keeps."""
        return self if keep.all() else self.take(np.flatnonzero(keep))

    def knows(self, name: str) -> bool:
        """Whether `named` would find a column."""
        return name in self or any(
            fold(name) in map(fold, (column.name, *column.formerly)) for column in self
        )

    def all_named(self, names: str, setting: str) -> list[Column]:
        """The columns that a text lists with commas."""
        return [self.named(name, setting) for name in listed_names(names, self.knows)]

    def heirs(self, side: Side, names: Sequence[str]) -> tuple[str, ...]:
        """What columns that the user named for a side have become: themselves, that side's, or a panel."""
        of_side = [column for column in self if column.side == side]
        became = (
            [c.name for c in of_side if fold(name) in map(fold, c.formerly)] or [name] for name in names
        )
        return tuple(heir for heirs in became for heir in heirs)

    def named(self, name: str, setting: str) -> Column:
        """The column that the user named in a setting, or a question that lists the ones that exist."""
        if name in self:
            return self[name]
        alike = [column for column in self if fold(column.name) == fold(name)]
        alike = alike or [column for column in self if fold(name) in map(fold, column.formerly)]
        if len(alike) != 1:
            raise Question(f"The table has no column “{name}”.", setting, self.names)
        return alike[0]
