"""Whether two biases are one: each is tested again within the groups of the other."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from calc.arrays import Mask
from calc.data.study import Study
from calc.data.table import BLANK
from calc.gap.ranking import RankedMode, Ranking, usable_by_code
from calc.grouping.groups import Grouping
from calc.grouping.stratifiers import Stratifiers
from calc.stats import design
from calc.stats.bands import Excess, critical_z, excess
from calc.stats.counts import Counts

#: Pairs grow with the square of this, and each goes into a link.
MAX_BIASES_COMPARED = 4


@dataclass(frozen=True)
class Retest:
    """A mode's adjusted band within another's groups, for the group that comes furthest past it."""

    name: str
    groups: int
    group: str
    excess: Excess

    @property
    def z(self) -> float:
        """The critical value, for this one mode alone."""
        return critical_z(1, self.groups)

    @property
    def survives(self) -> bool:
        """Whether the bias is still beyond chance with the other mode kept fixed."""
        return self.excess.beyond(self.z)


@dataclass(frozen=True)
class Overlap:
    """Two biases, each tested again within the groups of the other."""

    stronger: Retest
    weaker: Retest

    @property
    def survivors(self) -> tuple[Retest, ...]:
        """The biases that still hold.

        If one does, it accounts for the other; if none, they are inseparable.
        """
        return tuple(retest for retest in (self.stronger, self.weaker) if retest.survives)


def find_overlaps(
    study: Study, stratifiers: Stratifiers, ranking: Ranking, rows: Mask
) -> tuple[Overlap, ...]:
    """Retest each pair among the strongest biases of a ranking, on the rows that its adjusted bands count."""

    def retest(mode: RankedMode, other: RankedMode) -> Retest:
        own, within = (stratifiers.named(each.breakdown.name).grouping for each in (mode, other))
        return _retest(study, mode, own, within, rows)

    biases = ranking.found("bias")[:MAX_BIASES_COMPARED]
    return tuple(Overlap(retest(one, other), retest(other, one)) for one, other in combinations(biases, 2))


def _retest(study: Study, mode: RankedMode, own: Grouping, within: Grouping, rows: Mask) -> Retest:
    # Rows that are blank in the other column form a stratum: dropping them would look like an explanation.
    strata, how_many = within.codes + 1, len(within.labels) + 1
    codes = np.where(rows & usable_by_code(mode.breakdown)[own.codes], own.codes, BLANK)
    by_label = 2 * strata + study.human.passed
    designs = design.of_contrasts(study.judge.passed, study.items, codes, len(own.labels), by_label)
    crossed = np.where(codes == BLANK, BLANK, codes * how_many + strata)
    counts = Counts.by_group(study.cells, crossed, len(own.labels) * how_many)
    groups = [counts[test.index * how_many : (test.index + 1) * how_many] for test in mode.tests]
    totals = [Counts.total(stratum) for stratum in zip(*groups, strict=True)]
    retests = (
        Retest(
            mode.breakdown.name,
            len(groups),
            test.label,
            excess(zip(group, totals, strict=True), designs[test.index]),
        )
        for test, group in zip(mode.tests, groups, strict=True)
    )
    return max(retests, key=lambda retest: round(abs(retest.excess.O) / retest.excess.limit(retest.z), 9))
