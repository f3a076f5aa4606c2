"""A rater's ratings on their own scale, and pass and fail as one view of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal

import numpy as np

from calc.arrays import Floats, Integers, Mask
from calc.data.table import Side, to_number
from calc.stats.counts import Counts

PASS, FAIL = 1, 0


class Missing(IntEnum):
    """Why a row has no rating, or no verdict."""

    BLANK = -1
    NO_VERDICT = -2  # ERROR, UNKNOWN, N/A and the like
    STRAY = -3  # a sentence where a verdict should be
    IGNORED = -4  # a value that the user left out
    TIE = -5
    SPLIT_VOTE = -6


@dataclass(frozen=True)
class Scale:
    """The ratings that a rater gave, and what kind of thing they are."""

    kind: Literal["two values", "ordered", "classes", "pair"]
    #: In the spelling by which they are compared. Those of an ordered scale ascend, with any words last.
    levels: tuple[str, ...]
    #: The same, as they are most often written.
    written: tuple[str, ...]
    #: What else the cells hold, such as ERROR, as written.
    unrated: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Ratings:
    """What one rater said of each row."""

    scale: Scale
    #: An index into the scale's levels, or a `Missing`.
    codes: Integers

    @cached_property
    def scores(self) -> Floats:
        """Each row's rating as a number, or NaN."""
        numbers = np.array([*map(to_number, self.scale.levels), np.nan])
        return numbers[np.maximum(self.codes, -1)]


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One side's verdict on each row, and how the cells were understood."""

    columns: tuple[str, ...]  # several for a vote
    codes: Integers  # PASS, FAIL or a `Missing`
    passing: tuple[str, ...] = ()
    failing: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()  # recurring values that are neither
    threshold: float | None = None
    scores: Floats | None = None  # what the threshold was applied to
    pairwise: bool = False  # pass means that the first answer wins
    flipped: bool = False  # the user swapped pass and fail
    raters: tuple[str, ...] = ()  # the names under which settings reach them
    is_review: bool = False  # the passing values say that a person agreed with the judge
    #: Where a view takes the ratings as they are, a row "passes" by having one. With "ties", a tie is one.
    taken_as: Literal["verdicts", "scores", "classes", "ties"] = "verdicts"

    @cached_property
    def given(self) -> Mask:
        """The rows that pass or fail."""
        return self.codes >= 0

    @cached_property
    def passed(self) -> Mask:
        """The rows that pass."""
        return np.equal(self.codes, PASS)

    @cached_property
    def failed(self) -> Mask:
        """The rows that fail."""
        return np.equal(self.codes, FAIL)


class Rater(ABC):
    """A judge or a person, on the rows of a study. Each is read when it is first asked for, and once."""

    #: What settings call it: a column, or where judges are rows or files, that judge's name.
    name: str
    side: Side | None
    #: −1 or 1 if its name says that it is the earlier or the later of two versions.
    turn: int = 0
    #: Whether the user swapped its pass and fail.
    flipped: bool = False

    @property
    @abstractmethod
    def ratings(self) -> Ratings:
        """What it said, which needs no threshold."""

    @property
    @abstractmethod
    def verdicts(self) -> Verdicts:
        """Its ratings as pass and fail. Raises a question where the ratings do not say which passes."""

    def against(self, human: Verdicts, items: Integers | None) -> Counts:
        """Its two-by-two with the humans, on every row that it judged."""
        return Counts.of(cells_of(self.verdicts, human), items)


def cells_of(judge: Verdicts, human: Verdicts) -> Integers:
    """Each row's index into `counts.CELLS`, or −1 without both verdicts."""
    return np.where(judge.given & human.given, 2 * judge.failed + human.failed, -1)
