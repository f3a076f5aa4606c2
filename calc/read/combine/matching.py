"""Finding the columns by which the rows of two tables go together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter

import numpy as np

from calc.arrays import Integers
from calc.columns import roles
from calc.columns.candidates import candidates
from calc.columns.names import read_name
from calc.columns.profile import names_a_verdict, profile, profiles
from calc.data import keys
from calc.data.table import Column, Table
from calc.errors import Offer, Question, quoted
from calc.settings import Settings

MOST_KEY_COLUMNS = 4
_MOST_TRIED = 8
SAME_ORDER = Offer("The rows are in the same order", {"pair_by": "order"})


@dataclass(frozen=True, eq=False)
class Shared:
    """A column that both tables have."""

    left: Column
    right: Column
    #: Of the left rows and then the right.
    codes: Integers

    @classmethod
    def of(cls, left: Column, right: Column) -> "Shared":
        """Two columns, coded alike."""
        return cls(left, right, keys.comparable(left, right))

    @property
    def examples(self) -> str:
        """The first cell of each, for a sentence."""
        return quoted([self.left.cells[0][:40], self.right.cells[0][:40]])

    def differs(self, partner: Integers) -> Integers:
        """The left rows whose partner holds something else."""
        ours, theirs = self.codes[: len(partner)], self.codes[len(partner) :][partner]
        return np.flatnonzero((partner >= 0) & (ours != theirs) & (ours >= 0) & (theirs >= 0))


class Matching:
    """Which row of the right table goes with each row of the left, under one key.

    `axes` codes the left rows by columns such as a criterion, along which a key may have several rows.
    """

    def __init__(self, key: Sequence[Shared], axes: Integers) -> None:
        cut, size = len(axes), len(key[0].codes)
        both = keys.combined((part.codes for part in key), size)
        blank = np.all([part.codes < 0 for part in key], axis=0)
        both[blank] = size + np.flatnonzero(blank)  # a blank key matches nothing, and repeats nothing
        self.key, self.left, self.right = key, both[:cut], both[cut:]
        self.left_rows = keys.combined([self.left, axes], cut) if axes.any() else self.left
        row_of = np.full(2 * size, -1, np.intp)
        row_of[self.right] = np.arange(size - cut)
        #: For each left row, a right row with its key, or −1.
        self.partner: Integers = row_of[self.left]
        single = np.bincount(self.right, minlength=2 * size)[self.left] == 1
        #: How many keys identify one row on each side.
        self.sure = keys.count(self.left[single & (np.bincount(self.left_rows)[self.left_rows] == 1)])
        self.is_unique = keys.count(self.left_rows) == cut and keys.count(self.right) == size - cut

    @property
    def names(self) -> tuple[str, ...]:
        """The key's columns, as the left table names them."""
        return tuple(part.left.name for part in self.key)


def shared_columns(left: Table, right: Table) -> list[Shared]:
    """Named alike, as `actualOutput` and `actual_output` are, or else by synonyms, as `id` and `uid` are.

    Verdicts and row numbers are never shared.
    """
    rated = {each.column.name for table in (left, right) for each in candidates(table)}
    ours, theirs = (
        [each for each in profiles(table) if each.column.name not in rated and not is_row_number(each.column)]
        for table in (left, right)
    )
    found = []
    for spelled in (attrgetter("name.words"), attrgetter("name.terms")):
        free = {"".join(spelled(each)): each for each in theirs}
        for one in ours[:]:
            if other := free.pop("".join(spelled(one)), None):
                found.append(Shared.of(one.column, other.column))
                ours.remove(one)
                theirs.remove(other)
    return sorted(found, key=lambda part: read_name(part.left.name).terms)


def partners(left: Table, right: Table, settings: Settings) -> Matching:
    """The rows of two judges' tables that are about the same thing."""
    along = keys.keys_of([], len(left))
    if settings.pair_by == "order":
        return by_order(left, right)
    if settings.key:
        return Matching(given_key(left, right, settings.key), along)
    if matching := best_matching(shared_columns(left, right), along, min(len(left), len(right))):
        return matching
    raise no_key(left, right)


def given_key(left: Table, right: Table, key: Sequence[str]) -> list[Shared]:
    """`id=item_id` pairs two columns whose names differ, in either order."""
    parts = []
    for entry in key:
        one, _, other = (entry, "", entry) if entry in left or "=" not in entry else entry.partition("=")
        if one not in left and other in left:
            one, other = other, one
        parts.append(Shared.of(left.named(one, "key"), right.named(other, "key")))
    return parts


def best_matching(shared: Sequence[Shared], axes: Integers, rows: int) -> Matching | None:
    """The fewest columns that identify the most rows. `rows` is how many the smaller table has."""
    usable = [part for part in shared if not roles.NOTE.fits(part.left.name) or part.codes.min() >= 0]
    usable = [part for part in usable if part.codes.max() > 0 or rows == 1]
    usable.sort(key=lambda part: (not is_id(part), -int(part.codes.max())))
    best = None
    for size in range(1, MOST_KEY_COLUMNS + 2):
        tried = (
            combinations(usable[:_MOST_TRIED], size) if size <= MOST_KEY_COLUMNS else [usable] * bool(usable)
        )
        found = [matching for key in tried if _identifies(matching := Matching(key, axes), rows)]
        most = max((matching.sure for matching in found), default=0)
        if most > (best.sure if best else 0):
            equal = (matching for matching in found if matching.sure == most)
            best = min(equal, key=lambda m: sum(len(part.differs(m.partner)) for part in usable))
        if best and best.is_unique:
            break
    return best


def by_order(left: Table, right: Table) -> Matching:
    """The first row with the first, and so on."""
    if len(left) != len(right):
        cause = f"The files have {len(left):,} and {len(right):,} rows, so they cannot be paired by order."
        raise Question(cause, "pair_by", offers=(Offer("Pair them by a key", {"pair_by": "key"}),))
    numbers = Column("", list(map(str, range(1, len(left) + 1))))
    return Matching([Shared.of(numbers, numbers)], keys.keys_of([], len(left)))


def no_key(left: Table, right: Table) -> Question:
    """The question to ask when no columns of one name match the rows."""
    in_order = (SAME_ORDER,) * (len(left) == len(right))
    if pairs := _alike_in_values(left, right):
        cause = "No shared column identifies the rows, but these hold the same values. Which is the key?"
        return Question(cause, "key", pairs, proposal=pairs[0], offers=in_order)
    shared = shared_columns(left, right)
    cause = f"No shared column matches the files' {len(left):,} and {len(right):,} rows one to one."
    if ids := list(filter(is_id, shared)):
        cause += f" In them, “{ids[0].left.name}” begins with {ids[0].examples}."
    if in_order:
        return Question(f"{cause} Are the rows in the same order?", "pair_by", offers=in_order)
    return Question(
        f"{cause} Which columns identify a row? Two whose names differ can be paired, as in id=item_id.",
        "key",
    )


def is_row_number(column: Column) -> bool:
    """Whether it is an unnamed index, which a table was saved with. It says nothing of which row is which."""
    return roles.ROW_NUMBER.fits(column.name) and profile(column).is_a_count_of_rows


def is_text(part: Shared) -> bool:
    """Whether it is a prompt or a response."""
    return roles.ANSWER_TEXT.fits(part.left.name) or roles.PROMPT_TEXT.fits(part.left.name)


def is_id(part: Shared) -> bool:
    """Whether it is named as an id."""
    return roles.ID.fits(part.left.name)


def _identifies(matching: Matching, rows: int) -> bool:
    """Few matches will do for an id. For any other column they could be chance."""
    named = any(is_id(part) or is_text(part) for part in matching.key)
    return (
        2 * matching.sure >= rows
        if named and not matching.is_unique
        else matching.sure >= (1 if named else 0.9 * rows)
    )


def _alike_in_values(left: Table, right: Table) -> tuple[str, ...]:
    def varied(table: Table) -> Collection[Column]:
        free = (c for c in table if not names_a_verdict(c.name) and not roles.ROW_NUMBER.fits(c.name))
        return [column for column in free if 4 * len(column.coded.values) > len(table) + 8][:_MOST_TRIED]

    found = []
    for one in varied(left):
        for other in varied(right):
            common = len(set(one.coded.values) & set(other.coded.values))
            if (
                2 * common > min(len(one.coded.values), len(other.coded.values))
                and read_name(one.name).terms != read_name(other.name).terms
            ):
                found.append((-common, f"{one.name}={other.name}"))
    return tuple(pair for _, pair in sorted(found))
