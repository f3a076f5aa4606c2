"""A study's labels as counts by stratum: all that an estimate for the whole table needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from calc.arrays import Integers, Mask
from calc.data.ratings import FAIL, Verdicts, cells_of
from calc.data.selection import ALL, PARTS, RANDOM, Chosen, Part
from calc.data.study import Study
from calc.data.table import BLANK
from calc.stats.counts import Counts, Designs

#: The ways of choosing labels under which they speak for the rows without one.
SUPPORTS_ESTIMATES: tuple[Chosen, ...] = ("plan", "random", "judge-verdict")
#: The rates that labels chosen by their own verdict still give.
WITHIN_A_LABEL = ("catch_rate", "false_alarm_rate")


@dataclass(frozen=True)
class Stratum:
    """Rows of one verdict that had the same chance of a label, and what their labels say."""

    flagged: bool
    part: Part
    rows: int
    labelled: int
    disagreements: int
    #: The judge that the plan was drawn for gave these rows the other verdict.
    regraded: bool = False

    @property
    def counts(self) -> Counts:
        """The two-by-two of its labelled rows."""
        agreed, k = self.labelled - self.disagreements, self.disagreements
        return Counts(0, 0, k, agreed) if self.flagged else Counts(agreed, k, 0, 0)


@dataclass(frozen=True)
class Strata:
    """How the labels were chosen, and the counts of each stratum: all that a whole-table estimate needs."""

    chosen: Chosen
    strata: tuple[Stratum, ...]
    #: Of the two-by-two of the labels that count.
    designs: Designs = field(default=Designs(), compare=False, repr=False)

    @classmethod
    def of_counts(cls, counts: Counts, chosen: Chosen = "unknown") -> "Strata":
        """A table in which every row is labelled."""
        flagged, passed = counts.c + counts.d, counts.a + counts.b
        both = (
            Stratum(True, "all", flagged, flagged, counts.c),
            Stratum(False, "all", passed, passed, counts.b),
        )
        return cls(chosen, tuple(stratum for stratum in both if stratum.rows), counts.designs)

    @classmethod
    def pooled(cls, chosen: Chosen, strata: Iterable[Stratum]) -> "Strata":
        """The strata of several groups together."""
        sums: dict[tuple[bool, Part, bool], Stratum] = {}
        for one in strata:
            other = sums.get(key := (one.flagged, one.part, one.regraded), Stratum(*key[:2], 0, 0, 0))
            sums[key] = replace(
                one,
                rows=one.rows + other.rows,
                labelled=one.labelled + other.labelled,
                disagreements=one.disagreements + other.disagreements,
            )
        return cls(chosen, tuple(sums.values()))

    def of_verdict(self, *, flagged: bool) -> list[Stratum]:
        """The strata of the flagged rows, or those of the passed rows."""
        return [stratum for stratum in self.strata if stratum.flagged == flagged]

    @property
    def rows(self) -> int:
        return rows_in(self.strata)

    @property
    def counts(self) -> Counts:
        """The two-by-two of the labels that count."""
        return replace(Counts.total(stratum.counts for stratum in self.strata), designs=self.designs)

    @property
    def random_part(self) -> Counts:
        """The two-by-two of the labels that were not picked for the judge's being unsure."""
        return Counts.total(stratum.counts for stratum in self.strata if stratum.part != "unsure")

    @property
    def unlabelled(self) -> int:
        """The rows that have no label that counts."""
        return self.rows - self.counts.n

    @property
    def all_labelled(self) -> bool:
        """Whether the labelled rows are known to be the whole table."""
        # What is left of an altered plan may well be its labelled rows alone.
        return not self.unlabelled and self.chosen != "altered-plan"

    @property
    def supports_estimates(self) -> bool:
        """Whether the labels speak for the whole table."""
        return self.counts.n > 0 and (self.all_labelled or self.chosen in SUPPORTS_ESTIMATES)

    @property
    def drawn_by_verdict(self) -> bool:
        """Whether the labels hold more than their share of one verdict."""
        if self.chosen in ("plan", "diagnose", "altered-plan"):
            return not self.all_labelled
        return self.chosen == "judge-verdict"

    @property
    def needs_weights(self) -> bool:
        """Whether plain counts of the labels mislead, and the unlabelled rows can put that right."""
        return self.drawn_by_verdict and self.supports_estimates and not self.all_labelled

    @property
    def describe_only_themselves(self) -> bool:
        """Whether the labels were picked in a way that no weights undo."""
        return self.chosen == "by-hand" or (self.drawn_by_verdict and not self.needs_weights)

    def speak_for(self, quantity: str) -> bool:
        """Whether the labels say what one of the five quantities is beyond the labelled rows."""
        if self.chosen == "human-label":
            return quantity in WITHIN_A_LABEL
        return self.supports_estimates and not self.describe_only_themselves

    @property
    def must_ask(self) -> bool:
        """Whether only the user can say if the labels speak for the other rows."""
        return self.chosen == "unknown" and not self.all_labelled


def rows_in(strata: Iterable[Stratum]) -> int:
    """How many rows some strata hold, labelled or not."""
    return sum(stratum.rows for stratum in strata)


def tally(study: Study, *, judge: Verdicts | None = None) -> Strata:
    """The strata of the whole table. Another `judge` divides each by its own verdicts."""
    found, judge = study.selection, judge or study.judge
    ((N, n, k),) = _count(study, judge, np.zeros(len(study.table), np.intp), 1)
    for verdict, absent in found.absent.items():
        N[4 * (RANDOM if found.chosen == "plan" else ALL) + verdict] += absent
    if not study.has_labels or study.items is None:
        return Strata(found.chosen, _strata(N, n, k))
    cells = np.where(found.counted, cells_of(judge, study.human), -1)
    return Strata(found.chosen, _strata(N, n, k), study.counts_of(cells).designs)


def by_group(study: Study, groups: Integers, how_many: int) -> list[tuple[Stratum, ...]]:
    """The strata of each group's rows alone."""
    return [_strata(*counts) for counts in _count(study, study.judge, groups, how_many)]


def of_part(study: Study, rows: Mask) -> tuple[Stratum, ...]:
    """The strata of some rows. Those that a plan drew from and that are gone count as often as its others."""
    (own,) = by_group(study, np.where(rows, 0, BLANK), 1)
    if not study.selection.absent:
        return own
    (present,) = by_group(study, np.zeros(len(rows), np.intp), 1)
    scale = {
        (whole.flagged, whole.part): whole.rows / kept.rows
        for whole in tally(study).strata
        for kept in present
        if (whole.flagged, whole.part, whole.regraded) == (kept.flagged, kept.part, kept.regraded)
    }
    return tuple(replace(each, rows=round(each.rows * scale[each.flagged, each.part])) for each in own)


def _count(study: Study, judge: Verdicts, groups: Integers, how_many: int) -> list[list[list[int]]]:
    """For each group: its rows, its labels and its disagreements, each by the stratum's code."""
    found, size = study.selection, 4 * len(PARTS)
    inside = (found.parts != BLANK) & (groups != BLANK) & judge.given
    regraded = found.regraded != (judge.codes != study.judge.codes)
    codes = size * groups + 4 * found.parts + 2 * regraded + judge.passed
    disagree = judge.codes != study.human.codes if study.has_labels else found.counted
    kept = inside, inside & found.counted, inside & found.counted & disagree
    counts = np.array([np.bincount(codes[rows], minlength=size * how_many) for rows in kept])
    return list(counts.reshape(3, how_many, size).swapaxes(0, 1).tolist())


def _strata(N: list[int], n: list[int], k: list[int]) -> tuple[Stratum, ...]:
    strata = (
        Stratum(code % 2 == FAIL, PARTS[code // 4], N[code], n[code], k[code], regraded=bool(code & 2))
        for code in range(len(N))
        if N[code]
    )
    return tuple(sorted(strata, key=lambda stratum: not stratum.flagged))
