"""A table with a row for each rating, and its parts: who rated, what, on which criterion, and how."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calc.arrays import Integers, Mask
from calc.columns import record_roles, roles
from calc.columns.names import read_name
from calc.columns.profile import fitting
from calc.columns.roles import Role
from calc.data import keys
from calc.data.table import Column, Table, code
from calc.read.reshape import items
from calc.read.reshape.stacking import CRITERION


@dataclass(frozen=True)
class Named:
    """The parts that the user has named."""

    rater: str | None
    value: str | None
    key: tuple[str, ...]
    judge: str | None
    human: tuple[str, ...]
    #: Whether there is no other input, which could hold one of the sides.
    is_alone: bool


def filled(table: Table, *wanted: Role) -> list[Column]:
    """The columns that fit these roles and are not empty, best first."""
    return [column for column in fitting(table, *wanted) if any(column.cells)]


def _first_filled(name: str, first: Column, *others: Column) -> Column:
    """Each row's first cell that is not empty."""
    found = first.recast(name=name, side=None, formerly=())
    for other in others:
        cells = [one or another for one, another in zip(found.cells, other.cells, strict=True)]
        found = replace(found, cells=cells)
    return found


@dataclass(frozen=True, eq=False)
class Rated:
    """What each row says, and who said it."""

    table: Table
    #: The rater's name, or a tool's word for its kind.
    source: Column
    #: Of these, each row's first that is filled is its rating: a label says more than its number.
    values: Sequence[Column]

    def part(self, *wanted: Role) -> list[Column]:
        """The other columns that fit these roles."""
        return [c for c in filled(self.table, *wanted) if c is not self.source and c not in self.values]

    @property
    def is_a_tools(self) -> bool:
        """Whether the source is a kind of rater, as tracing tools write it."""
        return record_roles.TOOL_SOURCE.fits(self.source.name) and bool(self.part(record_roles.SCORED))

    @cached_property
    def name(self) -> Column:
        """Each row's criterion. Under a name for a fault, the values are of that fault."""
        fault = self.values[0].name * roles.FAULT.fits(self.values[0].name)
        # A `name` with a value for each item is the item's.
        names = (
            c
            for c in self.part(record_roles.SCORE_NAME)
            if self.is_a_tools or c.distinct <= items.MOST_VALUES
        )
        return next(names, Column(CRITERION, [fault] * len(self.table)))

    @cached_property
    def criterion(self) -> Integers:
        """A code for each row's criterion. `human_correctness` and `Correctness` are one."""
        bare = [" ".join(read_name(name).without(record_roles.WHO_SCORED)) for name in self.name.coded.values]
        return Column("", bare).categories.codes[self.name.coded.codes]

    @cached_property
    def value(self) -> Column:
        """Each row's rating, or ERROR where it has an error instead."""
        failed = self.part(record_roles.SCORE_ERROR)
        errors = (Column(c.name, [cell and "ERROR" for cell in c.cells]) for c in failed)
        return _first_filled("judge", *self.values, *errors)

    @property
    def given(self) -> Mask:
        """The rows that hold a rating."""
        return self.value.filled


@dataclass(frozen=True, eq=False)
class Scores:
    """The rows with their sides and their items."""

    rated: Rated
    by_judge: Mask
    by_human: Mask
    #: The columns that say what was scored.
    ids: Sequence[Column]

    @cached_property
    def item(self) -> Integers:
        """A code for what each row is about."""
        return keys.keys_of(self.ids, len(self.by_judge))

    @cached_property
    def item_and_criterion(self) -> Integers:
        """A code for what each row is about, and in which respect."""
        return keys.combined([self.item, self.rated.criterion], len(self.item))

    @cached_property
    def author(self) -> Column:
        """Who gave each score, or else its source. A user who is the same for both sides is the app's."""
        source = self.rated.source
        if keys.count(source.coded.codes[self.by_human]) > 1 and not self.rated.is_a_tools:
            return source
        is_paired = np.isin(self.item[self.by_judge], self.item[self.by_human]).any()
        found = [
            column
            for column in self.rated.part(record_roles.SCORE_AUTHOR)
            if not is_paired or keys.varies(column.coded.codes, self.item).any()
        ]
        return _first_filled("author", *found, source)

    @cached_property
    def is_signed(self) -> Mask:
        """The rows of one known rater. Those that only say "human" may be several people's."""
        source = self.rated.source
        who, own = self.author.coded, source.coded
        as_source = code([*own.values, *who.values]).codes[len(own.values) :]
        named = (self.author is source) | (as_source[who.codes] != own.codes)
        return np.asarray(self.by_judge | (self.by_human & named))

    @cached_property
    def replaced(self) -> Mask:
        """Scores that their author gave again later. Without times, none."""
        rows = len(self.item)
        if not (times := self.rated.part(record_roles.SCORE_TIME)):
            return np.zeros(rows, bool)
        when = times[0].categories.codes if times[0].numbers is None else np.nan_to_num(times[0].numbers)
        # A score on another span of the trace is a further score.
        alike = (self.rated.source, self.author, *self.rated.part(record_roles.SCORED))
        same = keys.combined([self.item_and_criterion, *(column.coded.codes for column in alike)], rows)
        last = np.full(rows, -np.inf)
        np.maximum.at(last, same, when)
        return np.asarray(self.is_signed & (when < last[same]))

    def rows(self, side: Mask) -> Integers:
        """The places of a side's scores that stand."""
        return np.flatnonzero(side & ~self.replaced & self.rated.given)
