"""The account of rows: each row read is counted, merged into a row that is, or left out for a reason."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calc.arrays import Integers, Mask
from calc.data.ratings import Missing, Verdicts
from calc.data.table import Side, Table

REASONS = {
    Missing.BLANK: "the {side}'s verdict is blank",
    Missing.NO_VERDICT: "the {side}'s cell says error, unknown or the like",
    Missing.STRAY: "the {side}'s cell is stray text",
    Missing.IGNORED: "the {side}'s value is ignored",
    Missing.TIE: "the {side} called a tie",
    Missing.SPLIT_VOTE: "the humans' vote is split",
}


@dataclass(frozen=True, eq=False)
class Stretch:
    """Rows of the input that are from one file, and the number that each has there."""

    numbers: Integers
    file: str = ""
    #: The numbers only count the rows that were made of the file, as a tool's export has none of its own.
    as_read: bool = False


@dataclass(frozen=True, eq=False)
class SetAside:
    """Rows that were taken out on the way to the study's table, such as keys that a join could not match."""

    reason: str
    #: The table that they were taken from, and their places in it.
    table: Table
    places: Integers
    #: The rows of the input that stand behind them, and the place that each of those stands behind.
    inputs: Integers
    behind: Integers
    #: Whether the user asked for it, as with a filter.
    by_choice: bool = False

    @cached_property
    def rows(self) -> Table:
        """The rows themselves."""
        return self.table.take(self.places)


@dataclass(frozen=True, eq=False)
class Ledger:
    """Which rows of the input stand behind each row of a table. Every step of reshaping carries it along."""

    #: The rows of the input. They are counted from 0, stretch after stretch.
    stretches: tuple[Stretch, ...]
    #: Two arrays of one length: the table's row `rows[i]` draws on the input's row `inputs[i]`.
    rows: Integers
    inputs: Integers
    set_aside: tuple[SetAside, ...] = ()

    @classmethod
    def of(cls, rows: int, *, as_read: bool = False) -> "Ledger":
        """For a table as it was parsed, whose rows are numbered from 1."""
        return cls((Stretch(np.arange(1, rows + 1), as_read=as_read),), np.arange(rows), np.arange(rows))

    @classmethod
    def numbered(cls, numbers: Integers) -> "Ledger":
        """For a table as it was parsed, whose rows have these numbers in their file."""
        return cls((Stretch(numbers),), np.arange(len(numbers)), np.arange(len(numbers)))

    @property
    def read(self) -> int:
        """How many rows the input has."""
        return sum(len(stretch.numbers) for stretch in self.stretches)

    @property
    def numbers(self) -> Integers:
        """The number that each row of the input has in its file."""
        return np.concatenate([stretch.numbers for stretch in self.stretches])

    def renumbered(self, numbers: Integers) -> "Ledger":
        """For rows that were made from records, where the file has those records at these numbers."""
        known = np.concatenate([[0], numbers])
        moved = (
            each if each.as_read else replace(each, numbers=known[each.numbers]) for each in self.stretches
        )
        return replace(self, stretches=tuple(moved))

    def in_file(self, file: str) -> "Ledger":
        """With the name of the file that every row is from."""
        return replace(self, stretches=tuple(replace(stretch, file=file) for stretch in self.stretches))

    def noting(self, reason: str, table: Table, dropped: Mask, *, by_choice: bool = False) -> "Ledger":
        """With these rows of the table recorded as set aside."""
        if not dropped.any():
            return self
        gone = dropped[self.rows]
        aside = SetAside(
            reason, table, np.flatnonzero(dropped), self.inputs[gone], self.rows[gone], by_choice
        )
        return replace(self, set_aside=(*self.set_aside, aside))

    def moved(self, target: Integers) -> "Ledger":
        """After row i has gone into row `target[i]`, or into none where that is −1."""
        rows = target[self.rows]
        return replace(self, rows=rows[rows >= 0], inputs=self.inputs[rows >= 0])

    def spread(self, source: Integers) -> "Ledger":
        """For a table whose row i draws on row `source[i]` of this one, or on none where that is −1."""
        order = np.argsort(self.rows, kind="stable")
        first, last = (np.searchsorted(self.rows[order], source, side) for side in ("left", "right"))
        rows = np.repeat(np.arange(len(source)), last - first)
        within = np.arange(len(rows)) - np.searchsorted(rows, rows)
        return replace(self, rows=rows, inputs=self.inputs[order[first[rows] + within]])

    def plus(self, other: "Ledger", from_row: int = 0) -> "Ledger":
        """With another input, whose rows stand beside this one's, or under them from `from_row`."""
        aside = (replace(part, inputs=part.inputs + self.read) for part in other.set_aside)
        return Ledger(
            self.stretches + other.stretches,
            np.concatenate([self.rows, other.rows + from_row]),
            np.concatenate([self.inputs, other.inputs + self.read]),
            (*self.set_aside, *aside),
        )

    def repeated(self, times: int, rows: int) -> "Ledger":
        """For the table's `rows` rows, `times` times over. A row with three criteria counts as three read."""
        used = _marked(self.inputs, self.read)
        ends = np.cumsum([len(stretch.numbers) for stretch in self.stretches])
        parts = zip(self.stretches, np.split(used, ends[:-1]), strict=True)
        stretches = tuple(replace(stretch, numbers=stretch.numbers[own]) for stretch, own in parts)
        copy = Ledger(stretches, self.rows, (np.cumsum(used) - 1)[self.inputs])
        whole = self
        for turn in range(1, times):
            whole = whole.plus(copy, turn * rows)
        return whole


@dataclass(frozen=True)
class LeftOut:
    """The rows that one reason keeps from being counted."""

    reason: str
    rows: int
    #: Opens them. None for rows that can be seen only in those that they were merged into.
    selector: Mapping[str, int] | None
    by_choice: bool = False


@dataclass(frozen=True)
class Account:
    """What became of the rows read. The counted, the merged and those left out add up to them."""

    read: int
    counted: int
    merged: int
    reasons: tuple[LeftOut, ...]

    @property
    def left_out(self) -> int:
        """How many rows all the reasons leave out."""
        return sum(each.rows for each in self.reasons)


def draw_up(ledger: Ledger, rows: int, sides: Mapping[Side, Verdicts]) -> Account:
    """A row counts if it has a verdict from each of `sides`. If not, the judge's reason comes first."""
    reasons, counted = [], np.ones(rows, bool)
    judged: dict[str, int] = {}
    for side, verdicts in sides.items():
        missing = np.bincount(-verdicts.codes[counted & ~verdicts.given], minlength=len(Missing) + 1)
        for code, reason in REASONS.items():
            if found := int(missing[-code]):
                reasons.append(LeftOut(reason.format(side=side), found, {side: int(code), **judged}))
        counted, judged = counted & verdicts.given, {"judged": True}
    for at, part in enumerate(ledger.set_aside):
        reasons.append(LeftOut(part.reason, len(part.places), {"aside": at}, part.by_choice))
    used = _marked(ledger.inputs[counted[ledger.rows]], ledger.read)
    seen = _marked(np.concatenate([ledger.inputs, *(part.inputs for part in ledger.set_aside)]), ledger.read)
    if along := int((seen & ~used).sum()) - sum(each.rows for each in reasons):
        reasons.append(LeftOut("merged into a row that is left out", along, None))
    return Account(ledger.read, int(counted.sum()), int(used.sum() - counted.sum()), tuple(reasons))


def _marked(places: Integers, size: int) -> Mask:
    marked = np.zeros(size, bool)
    marked[places] = True
    return marked
