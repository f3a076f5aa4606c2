"""Did the second judge, or the new prompt, help? Two judges against the same labels, row by row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from calc.arrays import Mask
from calc.compare.changes import KINDS, Changes, Finding, PartChanges, StratumChanges, WholeTable
from calc.data.ratings import Verdicts, cells_of
from calc.data.selection import PARTS
from calc.data.study import Study
from calc.data.values import kind_of
from calc.errors import Question, Refusal
from calc.grouping import leaks
from calc.grouping.selectors import Condition
from calc.memo import remembered
from calc.sampling import labelled, strata
from calc.stats.counts import Counts, Designs
from calc.stats.design import INDEPENDENT, Design, of_mean

#: The figures that are shown for each judge alone.
_SHOWN = ("gap", "disagreement", "catch_rate", "false_alarm_rate")


@dataclass(frozen=True)
class Parts:
    """The changes on both parts of a table, and how it was divided."""

    division: leaks.Division
    working: PartChanges
    held_out: PartChanges


@dataclass(frozen=True)
class Tally:
    """The rows that the second judge fixed and broke, among the human fails and the human passes."""

    first: str
    second: str
    human_fails: Changes
    human_passes: Changes
    #: Labelled rows with a verdict from one judge only.
    only_first: int = 0
    only_second: int = 0
    pairwise: bool = False
    sample: labelled.PartialLabels | None = None
    #: The design effects of the overall gain, and of each judge's own two-by-two.
    design: Design = INDEPENDENT
    first_designs: Designs = field(default_factory=Designs)
    second_designs: Designs = field(default_factory=Designs)
    #: Where the labels were drawn by verdict, and can be weighed back to the whole table.
    strata: tuple[StratumChanges, ...] = ()
    #: None where nothing is held out.
    parts: Parts | None = None


@dataclass(frozen=True)
class Result:
    """Whether the second judge is better than the first, and at what."""

    tally: Tally
    overall: Changes
    #: Each judge against the humans, on the rows that both judged.
    first: Counts
    second: Counts

    @property
    def whole_table(self) -> WholeTable | None:
        """The changes weighed back to every row, where plain counts of the labels would mislead."""
        return WholeTable(self.tally.strata) if self.tally.strata else None

    @property
    def all_rows(self) -> PartChanges:
        """The changes on all rows, to set beside those on each part."""
        return PartChanges(self.overall, self.tally.strata)

    @property
    def finding(self) -> Finding:
        """How the second judge compares with the first: on the whole table, if that is known."""
        return (self.whole_table or self.overall).finding

    @property
    def saved(self) -> tuple[int, int]:
        """How many fewer misses, and fewer false alarms, the second judge makes on the rows of `finding`."""
        if whole := self.whole_table:
            return whole.saved("human_fails"), whole.saved("human_passes")
        return self.first.b - self.second.b, self.first.c - self.second.c

    @property
    def trades(self) -> bool:
        """Whether one kind of error falls while the other rises."""
        return self.saved[0] * self.saved[1] < 0


def tally(study: Study) -> Tally:
    """Count the labelled rows that both judges graded by which of them agrees with the human.

    Raises a `Question` if it is not plain which two judges are meant, and a `Refusal` if they share no row.
    """
    first, second = _names(study)
    kinds, items = _kinds(study), study.items
    both = np.any([kinds[kind] for kind in KINDS], axis=0)
    if not both.any():
        raise Refusal(f"No row has a human label and verdicts from both “{first}” and “{second}”.")
    gain = kinds["fixed"].astype(float) - kinds["broken"]
    fails, passes = (
        replace(_count(kinds, rows), design=of_mean(gain, items, both & rows))
        for rows in (study.human.failed, study.human.passed)
    )
    first_designs, second_designs = (
        Designs.of(np.where(both, cells_of(judge, study.human), -1), items, _SHOWN)
        for judge in (study.judge, second_judge(study))
    )

    def part(rows: Mask) -> PartChanges:
        changes = replace(_count(kinds, rows), design=of_mean(gain, items, both & rows))
        return PartChanges(changes, _by_stratum(study, kinds, rows))

    held = study.held_out
    return Tally(
        first,
        second,
        fails,
        passes,
        int(kinds["only_first"].sum()),
        int(kinds["only_second"].sum()),
        study.pairwise,
        labelled.sample(study),
        of_mean(gain, items, both),
        first_designs,
        second_designs,
        _by_stratum(study, kinds),
        Parts(leaks.division(study, held), part(study.working), part(held.rows)) if held else None,
    )


def analyse(tally: Tally) -> Result:
    """Give a tally's overall changes, and each judge's two-by-two."""
    fails, passes = tally.human_fails, tally.human_passes

    def counts(misses: int, false_alarms: int, designs: Designs) -> Counts:
        return Counts(passes.n - false_alarms, misses, false_alarms, fails.n - misses, designs)

    first = counts(fails.both_wrong + fails.fixed, passes.both_wrong + passes.fixed, tally.first_designs)
    second = counts(fails.both_wrong + fails.broken, passes.both_wrong + passes.broken, tally.second_designs)
    return Result(tally, replace(fails + passes, design=tally.design), first, second)


def with_unanswered(study: Study) -> PartChanges:
    """The changes if the second judge is wrong on every labelled row that only the first answered."""
    kinds = dict(_kinds(study))
    was_right = np.equal(study.judge.codes, study.human.codes)
    kinds["broken"] = kinds["broken"] | (kinds["only_first"] & was_right)
    kinds["both_wrong"] = kinds["both_wrong"] | (kinds["only_first"] & ~was_right)
    rows = np.any([kinds[kind] for kind in KINDS], axis=0)
    design = of_mean(kinds["fixed"].astype(float) - kinds["broken"], study.items, rows)
    return PartChanges(replace(_count(kinds, rows), design=design), _by_stratum(study, kinds))


def _count(kinds: Mapping[str, Mask], rows: Mask) -> Changes:
    both_right, fixed, broken, both_wrong = (int((kinds[kind] & rows).sum()) for kind in KINDS)
    return Changes(both_right, fixed, broken, both_wrong)


def _by_stratum(
    study: Study, kinds: Mapping[str, Mask], part: Mask | None = None
) -> tuple[StratumChanges, ...]:
    """The strata are those that the labels were drawn in, whichever judge is now the first."""
    labels, found = strata.tally(study), study.selection
    if not labels.needs_weights or study.settings.is_of_version_1:
        return ()
    own, counted = labels.strata, found.counted
    if part is not None:
        own, counted = strata.of_part(study, part), counted & part
    as_drawn = (replace(each, flagged=each.flagged != each.regraded, regraded=False) for each in own)
    by_stratum = []
    for each in strata.Strata.pooled(labels.chosen, as_drawn).strata:
        rows = counted & (found.parts == PARTS.index(each.part))
        rows &= (study.judge.failed != found.regraded) == each.flagged
        changes = (_count(kinds, rows & human) for human in (study.human.failed, study.human.passed))
        by_stratum.append(StratumChanges(each.flagged, each.part, each.rows, *changes))
    return tuple(by_stratum)


def possible(study: Study) -> tuple[str, ...]:
    """Every name that could be a judge's."""
    free = (c.name for c in study.columns("slice") if kind_of(c) == "verdicts")
    return tuple(
        dict.fromkeys([*study.judges, *study.schema.having("other-judge", "score", "swapped"), *free])
    )


def second_judge(study: Study) -> Verdicts:
    """The verdicts that the first judge's are compared with, on the first's rows."""
    return study.rater(_names(study)[1], "against").verdicts


def _names(study: Study) -> tuple[str, str]:
    against = study.settings.against
    if not study.judge_name and len(study.judges) > 1 and not study.settings.judge:
        names = [name for name in study.judges if name != against]
        earliest = min(names, key=lambda name: study.raters[name].turn)
        raise Question(
            "Which judge is the first, to compare another with?", "judge", tuple(names), proposal=earliest
        )
    first = study.judge_name or study.judge.columns[0]
    if against and against != first:
        return first, against
    rivals = tuple(name for name in study.judges if name != first)
    if len(rivals) == 1 and not against:
        return first, rivals[0]
    if rivals:
        raise Question(
            f"Which judge is to be compared with “{first}”?", "against", rivals, proposal=rivals[0]
        )
    cause = (
        f"Comparing needs a second judge's verdicts besides “{first}”. Run the new prompt or model on the "
        "same rows, and add its verdicts as a column such as “judge_v2”, or as another file."
    )
    raise Question(cause, "against", tuple(name for name in possible(study) if name != first))


@remembered
def _kinds(study: Study) -> dict[str, Mask]:
    first, human, second = study.judge, study.human, second_judge(study)
    if second.columns[0] in human.columns or second.raters == first.raters:
        others = tuple(each for each in possible(study) if each != study.judge_name)
        raise Question(f"“{second.columns[0]}” is already the human or the first judge.", "against", others)
    both = human.given & first.given & second.given
    was_right, is_right = first.codes == human.codes, second.codes == human.codes
    return {
        "both_right": both & was_right & is_right,
        "fixed": both & ~was_right & is_right,
        "broken": both & was_right & ~is_right,
        "both_wrong": both & ~was_right & ~is_right,
        "only_first": human.given & first.given & ~second.given,
        "only_second": human.given & second.given & ~first.given,
    }


def _changed(study: Study, wanted: Sequence[Any]) -> Mask:
    """`wanted` is a kind of change, and the human's verdict or None for either."""
    kind, human = wanted
    rows = _kinds(study)[kind]
    return rows if human is None else rows & np.equal(study.human.codes, human)


CONDITIONS: dict[str, Condition] = {"change": _changed}
