"""Ranking the bias modes by how much their groups' gaps differ, and judging that against chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import Literal

import numpy as np

from calc.arrays import Mask
from calc.constants import MIN_GROUP_N
from calc.gap.direction import has_more
from calc.gap.weighed import Weighed, exact_gap
from calc.grouping.breakdown import Breakdown, Group
from calc.grouping.modes import MODE_NAMED
from calc.memo import remembered
from calc.sampling.strata import Strata, Stratum
from calc.stats.bands import (
    CONTINUITY,
    EXPECTED_RANGE,
    ONE_SIDED_RISK,
    Excess,
    LabelStratum,
    critical_z,
    excess,
    label_strata,
    looks,
    row_spread,
)
from calc.stats.counts import Counts
from calc.stats.design import INDEPENDENT, Design

ModeFinding = Literal["bias", "possible", "case-mix", "chance"]
#: In the order in which they are tried.
MEANINGS: dict[ModeFinding, str] = {
    "bias": "the judge treats a group differently",
    "possible": "no finding, since groups that differ in quality within one human label do this too",
    "case-mix": "the gap differs, but the groups' human pass rates could explain it",
    "chance": "nothing learned yet",
}


@dataclass(frozen=True)
class GroupBasis:
    """What testing a group takes besides its two-by-two."""

    #: The design effects of its two bands.
    raw: Design = INDEPENDENT
    adjusted: Design = INDEPENDENT
    #: Its rows by stratum, where the labels were drawn by verdict.
    strata: tuple[Stratum, ...] = ()


@dataclass(frozen=True)
class GroupTest:
    """One usable group against both bands."""

    index: int  # among all the groups of its breakdown
    label: str
    counts: Counts
    #: Its gap and that of the other usable groups. A weighed one is None while a stratum has no label.
    gap: Fraction | None
    gap_elsewhere: Fraction | None
    departure: float  # G_g − G, or weighed, G_g less the others'
    beyond_raw: bool
    strength: float | None  # above 1 is beyond the raw band; undefined when no row differs from another
    z: float
    #: The rows that the adjusted band counts: the group's, and those of all usable groups.
    adjusted_on: tuple[Counts, Counts]
    basis: GroupBasis
    #: How large a departure the raw band allows. Weighed labels have `weighed` in its place.
    band: float = 0.0
    weighed: Weighed | None = None

    @cached_property
    def excess(self) -> Excess:
        """Its judge passes beyond what rows with the same human labels have."""
        return excess([self.adjusted_on], self.basis.adjusted)

    @property
    def beyond_adjusted(self) -> bool:
        """Whether that excess is more than chance allows."""
        return self.excess.beyond(self.z)

    @property
    def biased(self) -> bool:
        """Whether the group is beyond both bands, and in the same direction."""
        return self.beyond_raw and self.beyond_adjusted and self.departure * self.excess.O > 0

    @property
    def adjusted_gap(self) -> float | None:
        """The group's excess of judge passes per row, among rows with the same human label."""
        return self.excess.O / n if (n := self.adjusted_on[0].n) else None

    @property
    def label_strata(self) -> list[LabelStratum]:
        """The strata that its excess is summed over."""
        return label_strata(*self.adjusted_on)

    @property
    def disagreement(self) -> float:
        """The share of its rows on which judge and humans disagree, or 0 if that is not known."""
        found = self.weighed.estimates.disagreement if self.weighed else self.counts.disagreement
        return (found and found.value) or 0.0


@dataclass(frozen=True)
class RankedMode:
    """One mode's groups tested against chance. s is the spread of a row, and z the critical value."""

    breakdown: Breakdown
    total: Counts  # over the usable groups
    s: float
    z: float
    tests: tuple[GroupTest, ...]
    #: False where the labels were picked in a way that could make or hide a bias.
    has_finding: bool = True

    @property
    def confirmed_by(self) -> tuple[str, ...]:
        """The views that can confirm a bias of this mode."""
        return MODE_NAMED[self.breakdown.mode].confirmed_by

    @property
    def is_weighed(self) -> bool:
        """Whether its gaps are estimates for the whole table."""
        return self.tests[0].weighed is not None

    @cached_property
    def extreme_gaps(self) -> tuple[Fraction, Fraction] | None:
        """The lowest group's gap and the highest's. Exact, since floats break one tie in ten."""
        gaps = [test.gap for test in self.tests if test.gap is not None]
        return (min(gaps), max(gaps)) if gaps[1:] else None

    @property
    def E(self) -> Fraction | None:
        """The highest group's gap less the lowest's. None unless two groups have one."""
        return self.extreme_gaps and self.extreme_gaps[1] - self.extreme_gaps[0]

    @property
    def subject(self) -> str:
        """What the rows are grouped by, in a word that implies no bias."""
        return MODE_NAMED[self.breakdown.mode].subject or self.breakdown.mode

    @property
    def name(self) -> str:
        """The mode's name, unless that would imply a bias the other way round."""
        if self.finding != "bias":
            return self.breakdown.mode
        is_favoured = self.standout.departure > 0
        return (
            self.breakdown.mode
            if has_more(self.breakdown, self.standout.index) == is_favoured
            else self.subject
        )

    @property
    def risk(self) -> float:
        """The one-sided risk that z shares among all modes and groups."""
        return ONE_SIDED_RISK

    @property
    def looks(self) -> int:
        """k′: how many comparisons its groups count as."""
        return looks(len(self.tests))

    @property
    def expected_range(self) -> float:
        """d(k): the expected range of one standard normal value for each group."""
        return EXPECTED_RANGE[len(self.tests)]

    def chance_band(self, test: GroupTest) -> tuple[float, float]:
        """The gaps between which the raw band keeps a group."""
        return self.total.G - test.band, self.total.G + test.band

    @property
    def mean_inverse_n(self) -> float:
        """The mean of D/n over the usable groups."""
        return sum(test.basis.raw.D / test.counts.n for test in self.tests) / len(self.tests)

    @property
    def typical_E(self) -> float | None:
        """The E that chance alone would give, on average, to groups of these sizes. None if weighed."""
        return None if self.is_weighed else self.expected_range * self.s * sqrt(self.mean_inverse_n)

    @property
    def strength(self) -> float | None:
        """The strongest group's departure, in raw bands. None if no row differs from another."""
        return max((test.strength for test in self.tests if test.strength is not None), default=None)

    @cached_property
    def finding(self) -> ModeFinding | None:
        """The first of `MEANINGS` that some group meets."""
        if not self.has_finding:
            return None
        if any(test.biased for test in self.tests):
            return "bias"
        if any(test.beyond_adjusted for test in self.tests):
            return "possible"
        return "case-mix" if any(test.beyond_raw for test in self.tests) else "chance"

    @cached_property
    def standout(self) -> GroupTest:
        """The group that the finding rests on. Of two mirror images, the one with the larger gap."""
        return max(
            self.tests,
            key=lambda test: (
                test.biased,
                test.beyond_adjusted,
                round(test.strength or 0, 9),
                abs(test.gap or 0),
            ),
        )

    @property
    def worst(self) -> GroupTest:
        """The group with the highest share of disagreements, whose rows are the ones to read."""
        return max(self.tests, key=lambda test: (test.disagreement, test is self.standout))


@dataclass(frozen=True)
class Ranking:
    """The modes that could be tested, by E, and those with fewer than two usable groups."""

    ranked: tuple[RankedMode, ...]  # by E, descending
    unresolvable: tuple[Breakdown, ...]

    def found(self, finding: ModeFinding) -> list[RankedMode]:
        """The modes with this finding, strongest first."""
        modes = (mode for mode in self.ranked if mode.finding == finding)
        return sorted(modes, key=lambda mode: -(mode.strength or 0))

    @property
    def meanings(self) -> dict[ModeFinding, str]:
        """What each finding that occurs here means."""
        return {finding: meaning for finding, meaning in MEANINGS.items() if self.found(finding)}


def usable(counts: Counts) -> bool:
    """Whether a group has enough rows to be tested."""
    return counts.n >= MIN_GROUP_N


def usable_by_code(breakdown: Breakdown) -> Mask:
    """Whether each group is `usable`, to be looked up by a row's code. A blank finds the spare last entry."""
    return np.array([*(usable(group.counts) for group in breakdown.groups), False])


def rank(
    breakdowns: Sequence[Breakdown], bases: Sequence[Sequence[GroupBasis]] = (), *, has_findings: bool = True
) -> Ranking:
    """Test each breakdown against chance, and order them by E. A tie keeps the order in which they came.

    `bases` has an entry for each group of each breakdown, unless the rows are a plain, independent sample.
    """
    own = map(tuple, bases or [()] * len(breakdowns))
    resolvable = [each for each in zip(breakdowns, own, strict=True) if _resolvable(each[0])]
    modes = (_test_mode(*each, len(resolvable), has_findings) for each in resolvable)
    return Ranking(
        tuple(sorted(modes, key=lambda mode: 1 if mode.E is None else -mode.E)),
        tuple(breakdown for breakdown in breakdowns if not _resolvable(breakdown)),
    )


def _resolvable(breakdown: Breakdown) -> bool:
    return sum(usable(group.counts) for group in breakdown.groups) >= 2


@remembered
def _test_mode(
    breakdown: Breakdown, bases: tuple[GroupBasis, ...], modes: int, has_finding: bool
) -> RankedMode:
    bases = bases or (GroupBasis(),) * len(breakdown.groups)
    groups = {at: group for at, group in enumerate(breakdown.groups) if usable(group.counts)}
    total = Counts.total(group.counts for group in groups.values())
    s, z = row_spread(total), critical_z(modes, len(groups))

    def plain(at: int, group: Group) -> GroupTest:
        counts, basis = group.counts, bases[at]
        departure, net = counts.G - total.G, counts.b - counts.c
        allowance = z * s * sqrt(basis.raw.D * counts.n * (total.n - counts.n) / total.n)
        band = (allowance + CONTINUITY) / counts.n
        return GroupTest(
            at,
            group.label,
            counts,
            gap=Fraction(net, counts.n),
            gap_elsewhere=Fraction(total.b - total.c - net, total.n - counts.n),
            departure=departure,
            beyond_raw=abs(departure) > band,
            strength=(counts.n * abs(departure) - CONTINUITY) / allowance if allowance else None,
            z=z,
            adjusted_on=(counts, total),
            basis=basis,
            band=band,
        )

    def weighed(at: int, group: Group) -> GroupTest:
        own = Strata("plan", bases[at].strata)
        others = Strata.pooled(
            "plan", (each for other in groups if other != at for each in bases[other].strata)
        )
        found = Weighed(own, others, z, bases[at].raw)
        return GroupTest(
            at,
            group.label,
            group.counts,
            gap=exact_gap(own),
            gap_elsewhere=exact_gap(others),
            departure=found.difference.t,
            beyond_raw=not found.difference.l <= 0 <= found.difference.u,
            strength=found.strength,
            z=z,
            adjusted_on=(own.random_part, own.random_part + others.random_part),
            basis=bases[at],
            weighed=found,
        )

    tests = tuple((weighed if bases[at].strata else plain)(at, group) for at, group in groups.items())
    return RankedMode(breakdown, total, s, z, tests, has_finding)
