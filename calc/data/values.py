"""What a column holds, worked out from its distinct values."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from calc.arrays import Integers
from calc.constants import MAX_GROUPS
from calc.data.table import Column, code
from calc.data.vocabulary import PASSING, is_no_verdict, is_number, is_sentence, is_verdict, slot, spelling
from calc.memo import remembered

Kind = Literal["verdicts", "scores", "words", "blank", "text"]
_SECTION = re.compile(r"[1-9]\d?\.[1-9]\d?")


@dataclass(frozen=True, eq=False)
class Values:
    """A column's distinct cells, in the spelling by which verdicts are compared."""

    #: The spelling of each of `Column.coded.values`.
    spelled: list[str]
    #: Rows by spelling, without blanks.
    counts: Counter[str]
    #: Each spelling as it is most often written.
    written: dict[str, str]

    @cached_property
    def meant(self) -> Counter[str]:
        """`counts` without markers such as ERROR."""
        meant = Counter({value: n for value, n in self.counts.items() if not is_no_verdict(value)})
        is_scale = any(value in PASSING or is_number(value) or slot(value) is not None for value in meant)
        if meant and not is_scale and "none" in self.counts:  # as in none, mild and severe
            meant["none"] = self.counts["none"]
        return meant

    @cached_property
    def levels(self) -> Counter[str]:
        """`meant` without stray sentences. One that many rows share is a rating with a long name."""
        least = max(3, self.meant.total() / 20)
        return Counter({value: n for value, n in self.meant.items() if n >= least or not is_sentence(value)})

    @cached_property
    def numbers(self) -> frozenset[str]:
        """The values that are numbers."""
        return frozenset(filter(is_number, self.meant))

    @property
    def is_numeric(self) -> bool:
        """Whether most of what it says is numbers."""
        return 2 * sum(self.meant[value] for value in self.numbers) > self.meant.total()

    @cached_property
    def kind(self) -> Kind:
        """ "words" are a few recurring values that the vocabulary lacks."""
        if not (total := self.meant.total()):
            return "blank"
        if self.is_numeric:
            return "verdicts" if self.numbers <= {"-1", "0", "1", "2"} else "scores"
        short = self.levels
        if 2 * sum(n for value, n in short.items() if is_verdict(value)) >= total:
            return "verdicts"
        commonest = sorted(short.values())[-MAX_GROUPS:]
        return "words" if sum(commonest) >= 0.9 * total and len(short) < max(total, 4) else "text"


@remembered
def values_of(column: Column) -> Values:
    """What the column holds."""
    cells = column.coded.values
    spelled = list(map(spelling, cells))
    rows = np.bincount(column.coded.codes, minlength=len(cells)).tolist()
    counts: Counter[str] = Counter()
    written: dict[str, str] = {}
    for n, cell, value in sorted(zip(rows, cells, spelled, strict=True), reverse=True):
        if value:
            counts[value] += n
            written.setdefault(value, cell.strip())
    return Values(spelled, counts, written)


@remembered
def spelled_codes(column: Column) -> Integers:
    """A code for each row, equal where the verdicts are spelled alike, and 0 where blank."""
    return code(["", *values_of(column).spelled]).codes[1:][column.coded.codes]


def kind_of(column: Column) -> Kind:
    """As `Values.kind`, but quick on columns of many values."""
    values = column.coded.values
    if len(values) > 200:
        if column.numbers is not None:
            return "scores"
        if 2 * len(values) > len(column.cells) and 2 * sum(map(is_number, values[:200])) < 200:
            return "text"
    return values_of(column).kind


def is_outline(column: Column) -> bool:
    """Whether it numbers sections, as 1.1, 1.2, 2.1 and 2.2 do. Each part counts up from 1, with no gap."""
    values = {value.strip() for value in column.coded.values[:201]} - {""}
    parts = [tuple(map(int, value.split("."))) for value in values if _SECTION.fullmatch(value)]
    return len(parts) == len(values) > 2 and all(
        minor == 1 or (major, minor - 1) in parts for major, minor in parts
    )
