"""How far the judge is from the humans, and which bias mode goes with the difference."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calc.arrays import Mask
from calc.constants import MAX_GROUPS, MAX_VALUES
from calc.data.selection import Chosen
from calc.data.study import Study
from calc.gap import parts as both_parts
from calc.gap.overlap import Overlap, find_overlaps
from calc.gap.ranking import GroupBasis, Ranking, rank, usable_by_code
from calc.gap.rates import ClassRates, of_counts, of_whole_table
from calc.gap.refused import RefusedSlice, reported_slices
from calc.gap.weighed import exact_gap
from calc.grouping.breakdown import Breakdown, break_down, numbered
from calc.grouping.modes import MODES, SLICE, Mode
from calc.grouping.slices import tested_rows
from calc.grouping.stratifiers import REASONS, Skipped, Stratifier, stratify, stratify_judged
from calc.memo import remembered
from calc.sampling import strata, unanswered, whole_table
from calc.sampling.unanswered import Unanswered
from calc.sampling.whole_table import Estimates, Estimator
from calc.stats import design
from calc.stats.counts import DIFFERENCE, Counts
from calc.stats.intervals import Estimate


@dataclass(frozen=True)
class Tally:
    """The two-by-two, overall and for each column's groups. Four typed counts alone make a tally too."""

    counts: Counts
    left_out: int = 0  # rows without both verdicts, the unlabelled ones included
    #: How the labels stand to the rows without one. None when there are no such rows.
    sample: strata.Strata | None = None
    pairwise: bool = False
    breakdowns: tuple[Breakdown, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    overlaps: tuple[Overlap, ...] = ()
    #: How the labelled rows were chosen, where there is no `sample` to say so.
    chosen: Chosen = "unknown"
    #: False where the labels were picked in a way that could make or hide a bias.
    has_findings: bool = True
    #: How many items the compared rows lie in. None where rows are independent.
    items: int | None = None
    #: For each group of each breakdown. Empty for a plain sample of independent rows.
    bases: tuple[tuple[GroupBasis, ...], ...] = ()
    unanswered: Unanswered | None = None
    #: The strongest of the reported slices of refused columns, and how many there are in all.
    refused_slices: tuple[RefusedSlice, ...] = ()
    slices_reported: int = 0
    #: The working and the held-out part. None where nothing is held out.
    parts: both_parts.Parts | None = None

    @property
    def labels(self) -> strata.Strata:
        """How the labels stand to the whole table."""
        return self.sample or strata.Strata.of_counts(self.counts, self.chosen)

    @cached_property
    def is_weighed(self) -> bool:
        """Whether its groups are those of all judged rows, and have their strata."""
        return any(basis.strata for groups in self.bases for basis in groups)


@dataclass(frozen=True)
class Result:
    """The gap between the judge's pass rate and the humans', and the bias modes ranked against chance."""

    tally: Tally
    gap: Estimate
    #: None when the labelled rows were chosen in a way that says nothing of the others.
    whole_table_gap: Estimate | None
    ranking: Ranking
    untested: tuple[Mode, ...]  # the table has no usable column for these

    @property
    def estimator(self) -> Estimator | None:
        """The steps to the rates of a table that is labelled in part, if its labels speak for the rest."""
        sample = self.tally.sample
        return Estimator.of(sample) if sample and sample.supports_estimates else None

    @cached_property
    def rates(self) -> Estimates:
        """For the whole table where there is an `estimator`, else for the labelled rows."""
        return self.estimator.estimates if self.estimator else whole_table.of_every_row(self.tally.counts)

    @property
    def class_rates(self) -> dict[str, ClassRates]:
        """TPR, TNR, precision and F1 of the same rows as `rates`, by the positive class."""
        return of_whole_table(self.estimator) if self.estimator else of_counts(self.tally.counts)

    @property
    def rates_with_unanswered(self) -> Estimates | None:
        """`rates`, if each unanswered row counted against the judge. None without such rows."""
        return self.tally.unanswered.estimates(self.tally.labels) if self.tally.unanswered else None

    @property
    def only_verdict(self) -> str | None:
        """The judge's one verdict, "pass" or "fail", if it gives no other on several rows."""
        strata = self.tally.labels.strata
        if self.tally.labels.rows < 2 or len({each.flagged for each in strata}) > 1:
            return None
        return "fail" if strata[0].flagged else "pass"

    @property
    def is_no_better_than_chance(self) -> bool:
        """Whether its catch rate is no higher than its false-alarm rate."""
        catch, alarms = (
            each.value if each else None for each in (self.rates.catch_rate, self.rates.false_alarm_rate)
        )
        return catch is not None and alarms is not None and catch <= alarms + 1e-12

    @property
    def refused(self) -> list[Skipped]:
        """The columns with too many values for the ranking."""
        return [each for each in self.tally.skipped if each.reason == "too-many"]

    @property
    def refused_categories(self) -> list[Skipped]:
        """Those of them that can still be sliced, and whose values repeat as free text does not."""
        most = min(MAX_VALUES, self.tally.counts.n // 2)
        return [each for each in self.refused if (each.distinct or 0) <= most]

    @property
    def skipped_by_reason(self) -> dict[str, list[Skipped]]:
        """The columns that were not grouped by, under the words that say why."""
        skipped = self.tally.skipped
        found = {text: [each for each in skipped if each.reason == key] for key, text in REASONS.items()}
        return {text: columns for text, columns in found.items() if columns}

    def group_gaps(self, breakdown: Breakdown) -> list[float | None]:
        """G in each group, weighed where the labels need it. None where a group has no labels to give it."""
        if not self.tally.is_weighed:
            return [group.counts.G if group.counts.n else None for group in breakdown.groups]
        bases = self.tally.bases[self.tally.breakdowns.index(breakdown)]
        gaps = (exact_gap(strata.Strata("plan", basis.strata)) for basis in bases)
        return [None if gap is None else float(gap) for gap in gaps]

    def selector(self, breakdown: Breakdown, group: int) -> dict[str, object]:
        """The selector that opens the counted rows of a group, or with −1 those in none."""
        if self.tally.is_weighed:
            return {"estimated_group": [breakdown.name, group], "counted": True}
        return {"group": [breakdown.name, group]}


@remembered
def tally(study: Study) -> Tally:
    """Count a study's rows that have both verdicts, overall and in the groups of each usable column.

    Raises a `Question` or a `Refusal` if either side's verdicts cannot be read, or a setting cannot be met.
    """
    counts, sample = study.counts_of(study.cells), strata.tally(study)
    is_plain = study.settings.is_of_version_1
    # Without the rows that a plan did not choose, nothing says how many a group's labels stand for.
    weigh = sample.needs_weights and not study.selection.absent and not is_plain
    has_findings = is_plain or weigh or not (sample.describe_only_themselves or sample.needs_weights)
    stratifiers = stratify_judged(study) if weigh else stratify(study)
    counted, tested = (study.selection.counted, tested_rows(study)) if weigh else (study.paired, study.paired)
    breakdowns = tuple(break_down(study, stratifier, counted) for stratifier in stratifiers.usable)
    bases = tuple(
        _bases(study, stratifier, breakdown, tested, weigh=weigh)
        for stratifier, breakdown in zip(stratifiers.usable, breakdowns, strict=True)
        if weigh or study.items is not None
    )
    set_aside = sum(len(part.places) for part in study.set_aside if not part.by_choice)
    slices = reported_slices(study, by_verdict=sample.drawn_by_verdict)
    return Tally(
        counts,
        left_out=len(study.table) - counts.n + set_aside,
        sample=None if sample.all_labelled else sample,
        pairwise=study.pairwise,
        breakdowns=breakdowns,
        skipped=stratifiers.skipped,
        overlaps=find_overlaps(
            study, stratifiers, rank(breakdowns, bases, has_findings=has_findings), tested
        ),
        chosen=sample.chosen if sample.all_labelled and not is_plain else "unknown",
        has_findings=has_findings,
        items=None if study.items is None else int(np.count_nonzero(np.bincount(study.items[study.paired]))),
        bases=bases,
        unanswered=unanswered.tally(study),
        refused_slices=slices[:MAX_GROUPS],
        slices_reported=len(slices),
        parts=both_parts.tally(study, sample),
    )


def analyse(tally: Tally) -> Result:
    """Give a tally's gap with its 95% interval, and rank its bias modes. The tally needs a row.

    >>> analyse(Tally(Counts(a=50, b=7, c=1, d=9))).gap.value == 6 / 67
    True
    """
    tested = {breakdown.mode for breakdown in tally.breakdowns}
    untested = tuple(mode for mode in MODES if mode.name not in tested and mode is not SLICE)
    whole = whole_table.estimates(tally.labels) if tally.labels.speak_for("gap") else None
    ranking = rank(tally.breakdowns, tally.bases, has_findings=tally.has_findings)
    return Result(tally, tally.counts.gap.estimate, whole.gap if whole else None, ranking, untested)


def for_link(tally: Tally) -> Tally:
    """A tally without the cells that may be anyone's words: stray ones, and values that are no category."""
    return replace(
        tally,
        breakdowns=tuple(replace(each, stray_cells=()) for each in tally.breakdowns),
        refused_slices=tuple(
            each if each.is_category else replace(each, value=numbered(each.group))
            for each in tally.refused_slices
        ),
    )


def _bases(
    study: Study, stratifier: Stratifier, breakdown: Breakdown, tested: Mask, *, weigh: bool
) -> tuple[GroupBasis, ...]:
    codes, k = stratifier.grouping.codes, len(breakdown.groups)
    is_usable = usable_by_code(breakdown)
    rows = tested & is_usable[codes] & (is_usable.sum() > 1)
    raw = adjusted = [design.INDEPENDENT] * k
    if contrasts := _contrasts(study, rows):
        raw, adjusted = (each.between(codes, k) for each in contrasts)
    return tuple(map(GroupBasis, raw, adjusted, strata.by_group(study, codes, k) if weigh else [()] * k))


@remembered
def _contrasts(study: Study, rows: Mask) -> tuple[design.Contrasts, ...]:
    """For the raw band and the adjusted one. Most columns are tested on the same rows."""
    if study.items is None or not rows.any():
        return ()
    return (
        design.Contrasts(DIFFERENCE[study.cells], study.items, rows),
        design.Contrasts(study.judge.passed, study.items, rows, study.human.passed.astype(np.intp)),
    )
