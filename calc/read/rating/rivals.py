"""A judge whose verdicts are other rows, or another file, than those of the study."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from calc.arrays import Integers
from calc.columns import roles
from calc.data import keys
from calc.data.ratings import Missing, Rater, Ratings, Verdicts
from calc.data.study import Study
from calc.read.combine.matching import partners
from calc.stats.counts import Counts


@dataclass(eq=False)
class Rival(Rater):
    """Its own rows are shaped as the chosen judge's were, and set beside them."""

    name: str
    chosen: Study = field(repr=False)
    shape: Callable[[], Study] = field(repr=False)

    def __post_init__(self) -> None:
        self.side = "judge"
        self.turn = roles.LATER.fits(self.name) - roles.EARLIER.fits(self.name)

    @cached_property
    def _own(self) -> Study:
        return self.shape()

    @cached_property
    def _partner(self) -> Integers:
        matching = partners(self.chosen.table, self._own.table, self.chosen.settings)
        conflicting = keys.varies(self._own.raters[self.name].ratings.codes, matching.right)
        return np.where(conflicting[matching.partner], -1, matching.partner)

    @cached_property
    def ratings(self) -> Ratings:
        """What it said of the study's rows."""
        own = self._own.raters[self._own.judge_name or self._own.judge.columns[0]].ratings
        return replace(own, codes=np.where(self._partner >= 0, own.codes[self._partner], int(Missing.BLANK)))

    @cached_property
    def verdicts(self) -> Verdicts:
        """Its verdicts on the study's rows."""
        own, partner = self._own.judge, self._partner
        scores = None if own.scores is None else np.where(partner >= 0, own.scores[partner], np.nan)
        codes = np.where(partner >= 0, own.codes[partner], int(Missing.BLANK))
        return replace(own, columns=(self.name,), codes=codes, scores=scores)

    def against(self, human: Verdicts, items: Integers | None) -> Counts:
        """Its two-by-two on its own rows, which the chosen judge may not all have seen."""
        return self._own.counts_of(self._own.cells)
