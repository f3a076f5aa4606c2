"""The two-by-two of judge against human, and the rates that follow from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from calc.arrays import Integers
from calc.errors import Refusal
from calc.stats.design import INDEPENDENT, Design, of_kinds
from calc.stats.intervals import PairedDifference, Rate

#: A row's place in the two-by-two is an index into this.
CELLS = "abcd"
MISS = CELLS.index("b")
#: Each rate of a two-by-two: the cells that it counts, and those that it is a share of.
RATES = {
    "disagreement": ("bc", CELLS),
    "catch_rate": ("d", "bd"),
    "false_alarm_rate": ("c", "ac"),
    "human_pass_rate": ("ac", CELLS),
    "judge_pass_rate": ("ab", CELLS),
    "miss_share": ("b", CELLS),
    "false_alarm_share": ("c", CELLS),
    "fail_precision": ("d", "cd"),
    "pass_precision": ("a", "ab"),
    "fail_overlap": ("d", "bcd"),
    "pass_overlap": ("a", "abc"),
}
#: The judge's verdict less the human's, by cell.
DIFFERENCE = np.array([0.0, 1.0, -1.0, 0.0])
#: Each figure as a mean: the value of a row in each cell, and whether that cell's rows count.
_FIGURES = {"gap": (DIFFERENCE, [True] * len(CELLS))} | {
    name: (np.array([cell in counted for cell in CELLS], float), [cell in among for cell in CELLS])
    for name, (counted, among) in RATES.items()
}


@dataclass(frozen=True)
class Designs:
    """The design effect of a two-by-two's gap, and of each of its `RATES`."""

    gap: Design = INDEPENDENT
    disagreement: Design = INDEPENDENT
    catch_rate: Design = INDEPENDENT
    false_alarm_rate: Design = INDEPENDENT
    human_pass_rate: Design = INDEPENDENT
    judge_pass_rate: Design = INDEPENDENT
    miss_share: Design = INDEPENDENT
    false_alarm_share: Design = INDEPENDENT
    fail_precision: Design = INDEPENDENT
    pass_precision: Design = INDEPENDENT
    fail_overlap: Design = INDEPENDENT
    pass_overlap: Design = INDEPENDENT

    @classmethod
    def of(cls, cells: Integers, items: Integers | None, figures: Iterable[str] | None = None) -> "Designs":
        """For the named figures, or for all. Rows whose cell is −1 are in none."""
        if items is None:
            return cls()
        size = int(items.max(initial=0)) + 1
        rows = np.bincount((cells + 1) * size + items, minlength=5 * size).reshape(5, size)[1:]
        names = list(figures or _FIGURES)
        values, among = map(np.array, zip(*(_FIGURES[name] for name in names), strict=True))
        return cls(**dict(zip(names, of_kinds(rows, values, among), strict=True)))


@dataclass(frozen=True)
class Counts:
    """The rows with both verdicts: a both pass, b misses, c false alarms, d both fail."""

    a: int  # both pass
    b: int  # misses: the judge passes what the human fails
    c: int  # false alarms: the judge fails what the human passes
    d: int  # both fail
    designs: Designs = field(default=Designs(), compare=False, repr=False)

    @classmethod
    def typed(cls, numbers: Sequence[int]) -> "Counts":
        """The counts a, b, c and d as a user typed them.

        Raises `Refusal` unless there are four, not all 0.
        """
        if len(numbers) != len(CELLS):
            raise Refusal(f"A two-by-two takes four counts, not {len(numbers)}.")
        if not any(numbers):
            raise Refusal("All four counts are zero, so there is nothing to compare.")
        a, b, c, d = numbers
        return cls(a, b, c, d)

    @classmethod
    def of(
        cls, cells: Integers, items: Integers | None = None, figures: Iterable[str] | None = None
    ) -> "Counts":
        """Count rows by their cell, with the design effects of their items. A cell of −1 is none."""
        _, a, b, c, d = np.bincount(cells + 1, minlength=5).tolist()
        return cls(a, b, c, d, Designs.of(cells, items, figures))

    @classmethod
    def by_group(cls, cells: Integers, groups: Integers, how_many: int) -> list["Counts"]:
        """The counts of each of `how_many` groups, from each row's cell and group.

        Rows whose cell or group is −1 are in none. Counting and then dropping them beats masking them.
        """
        flat = np.bincount(groups * 5 + cells + 6, minlength=5 * (how_many + 1))
        return [cls(*four) for four in flat.reshape(-1, 5)[1:, 1:].tolist()]

    @classmethod
    def total(cls, parts: Iterable["Counts"]) -> "Counts":
        """The sum of several two-by-twos. Design effects do not add, so it has none."""
        a = b = c = d = 0
        for part in parts:
            a, b, c, d = a + part.a, b + part.b, c + part.c, d + part.d
        return cls(a, b, c, d)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts.total((self, other))

    @property
    def n(self) -> int:
        """The number of rows."""
        return self.a + self.b + self.c + self.d

    @property
    def by_cell(self) -> dict[str, int]:
        """Each count under its letter."""
        return {"a": self.a, "b": self.b, "c": self.c, "d": self.d}

    def rate(self, name: str) -> Rate:
        """One of the `RATES`."""
        counted, among = (sum(map(vars(self).__getitem__, cells)) for cells in RATES[name])
        return Rate(counted, among, getattr(self.designs, name))

    @property
    def judge_pass_rate(self) -> Rate:
        return self.rate("judge_pass_rate")

    @property
    def human_pass_rate(self) -> Rate:
        return self.rate("human_pass_rate")

    @property
    def catch_rate(self) -> Rate:
        """The share of human fails that the judge fails too."""
        return self.rate("catch_rate")

    @property
    def false_alarm_rate(self) -> Rate:
        """The share of human passes that the judge fails."""
        return self.rate("false_alarm_rate")

    @property
    def disagreement(self) -> Rate:
        return self.rate("disagreement")

    @property
    def miss_share(self) -> Rate:
        """Misses, out of all rows."""
        return self.rate("miss_share")

    @property
    def false_alarm_share(self) -> Rate:
        """False alarms, out of all rows."""
        return self.rate("false_alarm_share")

    @property
    def agreement(self) -> Rate:
        return self.disagreement.complement

    @property
    def gap(self) -> PairedDifference:
        """The judge's pass rate less the humans', with what its interval needs."""
        return PairedDifference(self.b, self.c, self.n, self.designs.gap)

    @property
    def G(self) -> float:
        """The gap as a number, (b − c)/n. Needs n > 0."""
        return (self.b - self.c) / self.n
