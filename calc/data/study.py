"""A table as it was read: its rows, its raters, the role of each column, and what became of every row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from string import digits

import numpy as np

from calc.arrays import Integers, Mask
from calc.data import keys
from calc.data.account import Account, Ledger, SetAside, draw_up
from calc.data.confidence import Confidence, read_confidence
from calc.data.held_out import HeldOut, hold_out
from calc.data.ratings import Missing, Rater, Verdicts, cells_of
from calc.data.schema import Schema
from calc.data.selection import Selection, select
from calc.data.table import Column, Side, Table, fold
from calc.errors import Question, Refusal, Stop, or_stop, settled
from calc.memo import remembered
from calc.settings import Settings
from calc.stats.counts import Counts

MOST_SIDE_BY_SIDE = 20


@dataclass(frozen=True, eq=False)
class Study:
    """One judge, the humans, and whoever else rated, on a row for each thing that was judged.

    Not every view needs both sides, so a side that could not be read raises only when it is asked for.
    """

    table: Table
    settings: Settings
    schema: Schema
    judge_or_stop: Verdicts | Stop
    human_or_stop: Verdicts | Stop
    #: Which rows of the input stand behind each row.
    ledger: Ledger
    #: Everyone who rated or could have, judges and people alike, by name.
    raters: Mapping[str, Rater] = field(default_factory=dict)
    #: The raters that could each be checked as the judge, and the one that is.
    judges: tuple[str, ...] = ()
    judge_name: str = ""
    #: Where the judges are rows or files, the name under which `Settings.where` picks one.
    judge_axis: str = ""
    #: The values that can each be read alone with `Settings.where`, such as the criteria, by column.
    parts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: What was done to make one table of the input, a sentence each.
    notes: tuple[str, ...] = ()

    def columns(self, *roles: str) -> list[Column]:
        """The columns with these roles of `calc.data.schema.MEANINGS`, best first."""
        return [self.table[name] for name in self.schema.having(*roles)]

    def rater(self, name: str, setting: str) -> Rater:
        """The rater that the user named in a setting, or a question that lists the judges."""
        alike = [rater for known, rater in self.raters.items() if fold(known) == fold(name)]
        if name not in self.raters and not (alike or self.table.knows(name)):
            others = tuple(judge for judge in self.judges if judge != self.judge_name)
            raise Question(f"There is no judge or column “{name}”.", setting, others)
        return self.raters.get(name) or (
            alike[0] if alike else self.raters[self.table.named(name, setting).name]
        )

    @property
    def judge(self) -> Verdicts:
        """The judge's verdicts. Raises the question or refusal that kept them from being read."""
        return settled(self.judge_or_stop)

    @property
    def human(self) -> Verdicts:
        """The humans' verdicts, after any vote. Raises as `judge` does."""
        return settled(self.human_or_stop)

    @property
    def sides(self) -> dict[Side, Verdicts]:
        """Those of the two that could be read, the judge's first."""
        both: dict[Side, Verdicts | Stop] = {"judge": self.judge_or_stop, "human": self.human_or_stop}
        return {side: verdicts for side, verdicts in both.items() if isinstance(verdicts, Verdicts)}

    @property
    def people(self) -> tuple[str, ...]:
        """A rater for each person who labelled. A final label that was made from theirs is no person."""
        humans, people = self.schema.having("human"), self.schema.having("person")
        if not people or len(humans) > 1:
            return humans
        # A column that was named as the label is still a person's if it is numbered as the others are.
        return (*(name for name in humans if name.rstrip(digits) == people[0].rstrip(digits)), *people)

    @property
    def pairwise(self) -> bool:
        """Whether a pass means that the first of two answers wins."""
        return any(side.pairwise for side in list(self.sides.values())[:1])

    @cached_property
    def has_labels(self) -> bool:
        """Whether any row has both verdicts."""
        return isinstance(self.human_or_stop, Verdicts) and bool((self.judge.given & self.human.given).any())

    @cached_property
    def paired(self) -> Mask:
        """The rows that have both verdicts. If there is none, a refusal says why."""
        paired = self.judge.given & self.human.given
        if not paired.any():
            why = "; ".join(
                f"{each.reason} ({each.rows:,})" for each in self.account.reasons if each.selector
            )
            raise Refusal(f"No row has both a judge's verdict and a human label: {why}.")
        return paired

    @cached_property
    def cells(self) -> Integers:
        """Each row's index into `counts.CELLS`, or −1 without both verdicts."""
        return np.where(self.paired, cells_of(self.judge, self.human), -1)

    @cached_property
    def unlabelled(self) -> Mask:
        """Rows that the judge graded and no human did. A tie or a split vote is a label, left out."""
        return self.judge.given & np.equal(self.human.codes, Missing.BLANK)

    @cached_property
    def items(self) -> Integers | None:
        """Each row's item, from 0, or None where rows are independent. A blank is an item by itself."""
        if not self.schema.item:
            return None
        parts = [keys.comparable(self.table[name]) for name in self.schema.item]
        alone = np.where(np.all([part < 0 for part in parts], axis=0), np.arange(len(self.table)), -1)
        return keys.combined([*parts, alone], len(self.table))

    @remembered
    def counts_of(self, cells: Integers) -> Counts:
        """The two-by-two of a cell for each row, with the design effects of the rows' items."""
        return Counts.of(cells, self.items)

    @cached_property
    def held_out(self) -> HeldOut | None:
        """The rows that are kept for a last test of the judge, if any are."""
        if self.settings.is_of_version_1:
            return None
        return hold_out(self.table, self.schema, self.settings.held_out)

    @cached_property
    def working(self) -> Mask:
        """The rows that may be read to improve the judge: all but those that are held out."""
        return ~self.held_out.rows if self.held_out else np.ones(len(self.table), bool)

    @cached_property
    def selection(self) -> Selection:
        """How the labelled rows were chosen, and so which rows each label may speak for."""
        return select(self.table, self.settings, self.judge, self.sides.get("human"))

    @cached_property
    def confidence(self) -> Confidence | None:
        """The judge's confidence in each verdict, if a column holds it."""
        found = (
            read_confidence(c, of_pass=self.schema[c.name].is_probability) for c in self.columns("confidence")
        )
        return next(found, None)

    @cached_property
    def account(self) -> Account:
        """What became of every row that was read."""
        return draw_up(self.ledger, len(self.table), self.sides)

    @property
    def set_aside(self) -> tuple[SetAside, ...]:
        """The rows of the input that are not in the table."""
        return self.ledger.set_aside

    @cached_property
    def side_by_side(self) -> dict[str, Counts | None]:
        """Each judge's two-by-two on its own rows. None if it needs a setting, or has no labelled row."""
        shown = dict.fromkeys([*self.judges[: MOST_SIDE_BY_SIDE - 1], self.judge_name, *self.judges])
        return {
            name: self._counts(self.raters[name]) for name in list(filter(None, shown))[:MOST_SIDE_BY_SIDE]
        }

    def _counts(self, judge: Rater) -> Counts | None:
        found = or_stop(lambda: judge.against(self.human, self.items))
        return found if isinstance(found, Counts) and found.n else None
