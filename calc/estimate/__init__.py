"""The estimates view: the whole table and its groups, the labels that a precision needs, other traffic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from calc.arrays import Mask
from calc.constants import MAX_GROUPS
from calc.data.plan_columns import HUMAN, from_columns, has_plan
from calc.data.selection import PARTS, stated
from calc.data.study import Study
from calc.data.table import BLANK, fold
from calc.errors import Question, Refusal
from calc.estimate.corrected import (
    REFUSALS,
    SAMPLE_THE_TRAFFIC,
    ByHumanLabel,
    ByVerdict,
    NoCorrection,
    correct,
    typed_traffic,
)
from calc.grouping.breakdown import are_categories, numbered, shorten
from calc.grouping.stratifiers import stratify_judged
from calc.sampling import sizing, strata
from calc.sampling.sizing import PrecisionTarget, Sizing
from calc.sampling.strata import Strata, Stratum
from calc.sampling.whole_table import QUANTITIES, Estimates, Estimator, StratumSample, estimates
from calc.settings import OPTIONS, Settings
from calc.stats.counts import Counts, Designs
from calc.stats.design import INDEPENDENT, Design, of_mean
from calc.stats.intervals import Estimate, Rate


@dataclass(frozen=True)
class GroupStrata:
    """The strata of one group's rows."""

    label: str
    strata: tuple[Stratum, ...]
    #: Of its two-by-two, where every row of the table is labelled.
    designs: Designs = field(default_factory=Designs)


@dataclass(frozen=True)
class Tally:
    """The counts behind the estimates: the table's strata and its groups', and what was asked of them."""

    strata: Strata
    #: None once every row is labelled.
    target: PrecisionTarget | None
    traffic: Rate | None
    by: str | None = None
    groups: tuple[GroupStrata, ...] = ()
    #: Labels that enter no estimate: outside the plan, or ahead of their turn in it.
    uncounted: int = 0
    #: Rows that the plan chose, and that have no label.
    waiting: int = 0
    pairwise: bool = False
    #: Of the judge's pass rate on the table's own traffic.
    traffic_design: Design = INDEPENDENT
    #: Whether the groups' labels may be named in a link, and how many groups a link has left out.
    are_categories: bool = True
    omitted: int = 0


@dataclass(frozen=True)
class Working:
    """How some strata that are labelled in part give their estimates, step by step."""

    strata: Strata

    @property
    def samples(self) -> list[tuple[Stratum, StratumSample]]:
        """Each stratum, with what its labels say of it."""
        return [(stratum, StratumSample.of(stratum)) for stratum in self.strata.strata]

    @property
    def estimator(self) -> Estimator:
        """The sums over the strata, and the rates that follow from them."""
        return Estimator.of(self.strata)


@dataclass(frozen=True)
class GroupResult:
    """One group's estimates, and the strata that they come from."""

    label: str
    strata: Strata
    estimates: Estimates | None

    @property
    def working(self) -> Working:
        """The steps to the estimates, for a table that is labelled in part."""
        return Working(self.strata)


@dataclass(frozen=True)
class Result:
    """The estimates for a table and its groups, the labels needed, and the pass rate on other traffic."""

    tally: Tally
    #: None where the way that the labels were chosen supports none.
    estimates: Estimates | None
    groups: tuple[GroupResult, ...]
    sizing: Sizing | None
    correction: ByVerdict | ByHumanLabel | NoCorrection

    @property
    def corrected_pass_rate(self) -> Estimate | None:
        """The share of other traffic that humans would pass. Without one, `correction` says why."""
        return None if isinstance(self.correction, str) else self.correction.estimate

    @property
    def refusal(self) -> str | None:
        """Why Rogan and Gladen's correction was refused, if it was."""
        return REFUSALS.get(self.correction) if isinstance(self.correction, str) else None

    @property
    def working(self) -> Working:
        """The steps to the estimates, for a table that is labelled in part."""
        return Working(self.tally.strata)


def tally(study: Study) -> Tally:
    """Count a study's rows and labels by stratum, overall and in each group of the setting `by`.

    Raises `Question` if it is not known how the labels were chosen, and `Refusal` for a setting that cannot
    be met. A study without both verdicts raises the `Stop` that says why.
    """
    if not study.has_labels:
        if has_plan(study.table) and not study.human.given.any():
            raise Refusal(f"This plan has no labels yet: fill in its “{HUMAN}” column with pass or fail.")
        study.paired  # noqa: B018 (raises the question or the refusal that says why there are none)
    settings, overall = study.settings, strata.tally(study)
    found = _tally(overall, settings, None if overall.all_labelled else sizing.precision_target(study))
    if settings.by and overall.supports_estimates:
        found = _with_groups(found, study, settings.by)
    uncounted = int(study.paired.sum()) - overall.counts.n
    plan = from_columns(study.table) if overall.chosen == "plan" else None
    waiting = int((plan.chosen & study.unlabelled).sum()) if plan else 0
    traffic = (study.selection.parts != BLANK) & (study.unlabelled | (overall.chosen in SAMPLE_THE_TRAFFIC))
    design = of_mean(study.judge.passed, study.items, traffic)
    return replace(
        found, uncounted=uncounted, waiting=waiting, pairwise=study.pairwise, traffic_design=design
    )


def early_labels(study: Study) -> int:
    """How many of a plan's rows have a label that counts only once the rows before them have theirs."""
    plan = from_columns(study.table) if study.selection.chosen == "plan" else None
    return int((plan.chosen & study.paired & ~study.selection.counted).sum()) if plan else 0


def tally_counts(counts: Counts, settings: Settings) -> Tally:
    """The tally of four typed counts. Raises `Question` if `traffic` is set and `labels_chosen` is not."""
    return _tally(Strata.of_counts(counts, stated(settings.labels_chosen)), settings, None)


def analyse(tally: Tally) -> Result:
    """Estimate the whole table and its groups from a tally. What the labels cannot support is None."""
    overall = tally.strata
    return Result(
        tally,
        estimates(overall),
        tuple(_estimate_group(group, overall) for group in tally.groups),
        sizing.size(tally.target, overall) if tally.target else None,
        correct(overall, tally.traffic, tally.traffic_design),
    )


def for_link(tally: Tally) -> Tally:
    """A tally that is short. Of many groups only the largest stay, named if they are plain categories."""
    if len(tally.groups) <= MAX_GROUPS:
        return tally
    largest = sorted(enumerate(tally.groups), key=lambda entry: -strata.rows_in(entry[1].strata))[:MAX_GROUPS]
    groups = (
        group if tally.are_categories else replace(group, label=numbered(at)) for at, group in sorted(largest)
    )
    return replace(tally, groups=tuple(groups), omitted=len(tally.groups) - MAX_GROUPS)


def _tally(overall: Strata, settings: Settings, target: PrecisionTarget | None) -> Tally:
    traffic = typed_traffic(settings.traffic)
    if overall.must_ask or (traffic and overall.chosen == "unknown"):
        raise Question(
            f"{overall.counts.n:,} of {overall.rows:,} rows have a human label. How were they chosen? "
            "What they say of other rows depends on it.",
            "labels_chosen",
            OPTIONS["labels_chosen"].choices,
        )
    return Tally(overall, target, traffic)


def _with_groups(tally: Tally, study: Study, by: str) -> Tally:
    if study.selection.absent:
        raise Refusal("Estimates by group need the plan's whole table, with the rows that were not chosen.")
    found = stratify_judged(study)
    alike = [s for s in found.every if fold(by) in (fold(s.name), fold(s.column))]
    stratifier = found.named(by if not alike or any(s.name == by for s in alike) else alike[0].name)
    labels, codes = stratifier.grouping.labels, stratifier.grouping.codes
    items = study.items if tally.strata.all_labelled else None

    def designs(code: int) -> Designs:
        rows = codes == code
        return Designs() if items is None else Designs.of(study.cells[rows], items[rows], QUANTITIES)

    by_group = enumerate(zip(labels, strata.by_group(study, codes, len(labels)), strict=True))
    return replace(
        tally,
        by=stratifier.name,
        groups=tuple(GroupStrata(shorten(label), own, designs(code)) for code, (label, own) in by_group),
        are_categories=len(labels) <= MAX_GROUPS or are_categories(stratifier.mode, labels),
    )


def _estimate_group(group: GroupStrata, overall: Strata) -> GroupResult:
    own = Strata(overall.chosen, group.strata, group.designs)
    # A group that happens to be labelled whole is known exactly; its intervals stay about the table.
    found = estimates(own) if overall.all_labelled else Estimator.of(own).estimates
    return GroupResult(group.label, own, found)


def _in_stratum(study: Study, wanted: Sequence[Any]) -> Mask:
    flagged, part, regraded = wanted
    found, verdict = study.selection, study.judge.failed if flagged else study.judge.passed
    return verdict & np.equal(found.codes, 2 * PARTS.index(part) + bool(regraded))


#: For selectors.
CONDITIONS: dict[str, Callable[[Study, Any], Mask]] = {"stratum": _in_stratum}
