"""Is the judge right when it is sure? And, for a judge that gives scores, where should the threshold be?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from calc.arrays import Floats, Mask
from calc.calibration.curve import BinDesigns, Curve, binned
from calc.calibration.sweep import Sweep, try_thresholds
from calc.data.confidence import Confidence
from calc.data.ratings import Rater, Verdicts
from calc.data.study import Study
from calc.data.values import kind_of
from calc.errors import Question, Refusal
from calc.grouping.selectors import Condition
from calc.sampling import labelled


@dataclass(frozen=True)
class Tally:
    """Has a curve, a sweep or both. Their figures are their own properties."""

    curve: Curve | None
    sweep: Sweep | None
    pairwise: bool = False
    sample: labelled.PartialLabels | None = None


@dataclass(frozen=True)
class Result:
    tally: Tally


def tally(study: Study) -> Tally:
    judge = study.judge_or_stop
    # The sweep is how a threshold gets chosen, so it does not wait for one.
    if not isinstance(judge, Verdicts) and scorer(study) is None:
        # Saying which of the judge's values pass would not help where it states no confidence.
        is_open = isinstance(judge, Question) and not judge.proposal and study.judge_name
        raise _needs_confidence(study) if is_open and study.confidence is None else judge
    found = Tally(_curve(study), sweep_of(study), study.human.pairwise, labelled.sample(study))
    if found.curve is None and found.sweep is None:
        raise _needs_confidence(study)
    return found


def analyse(tally: Tally) -> Result:
    return Result(tally)


def scorer(study: Study) -> Rater | None:
    """The judge itself if it gives scores, else the one score behind its verdict."""
    if not study.judge_name:
        return None
    named = (
        [study.judge_name]
        if study.raters[study.judge_name].ratings.scale.kind == "ordered"
        else study.schema.having("score")
    )
    return study.raters[named[0]] if len(named) == 1 else None


def sweep_of(study: Study, *, every: bool = False) -> Sweep | None:
    if (rater := scorer(study)) is None:
        return None
    scores, judge = _scores(study), study.judge_or_stop
    if not (rows := study.human.given & ~np.isnan(scores)).any():
        raise Refusal(f"No row has both a score in “{rater.name}” and a human label.")
    in_force = judge.threshold if isinstance(judge, Verdicts) else None
    passes = study.human.passed[rows]
    return try_thresholds(rater.name, scores[rows], passes, in_force, flipped=_flipped(study), every=every)


def _scores(study: Study) -> Floats:
    judge, rater = study.sides.get("judge"), scorer(study)
    assert rater is not None
    return rater.ratings.scores if judge is None or judge.scores is None else judge.scores


def _needs_confidence(study: Study) -> Question:
    cause = (
        "Calibration needs the judge's confidence or its scores on labelled rows. Have the judge state "
        "how sure it is of each verdict, from 0 to 1 (or take the probability of its verdict's token), "
        "and add that as a column “confidence”."
    )
    numeric = (c.name for c in study.table if kind_of(c) == "scores" and c.name not in study.schema.ids)
    return Question(cause, "use", tuple(f"confidence={name}" for name in numeric))


def _flipped(study: Study) -> bool:
    return (rater := scorer(study)) is not None and rater.flipped


def _confidence(study: Study) -> Confidence | None:
    judge, found = study.judge_or_stop, study.confidence
    if not isinstance(judge, Verdicts):
        return None
    if judge.scores is None or not judge.given.any():
        return found
    # A score that is a probability of pass also says how sure the judge is of its verdict.
    name, scores = judge.columns[0], judge.scores
    if study.schema[name].is_probability and not found and np.nanmin(scores) >= 0 and np.nanmax(scores) <= 1:
        sureness = np.where(judge.passed != _flipped(study), scores, 1 - scores).round(12)
        return Confidence(name, sureness, is_probability=True, folded=True)
    return found


def _curve(study: Study) -> Curve | None:
    if (found := _confidence(study)) is None or not (rows := study.paired & ~np.isnan(found.values)).any():
        return None
    values, agrees = found.values[rows], np.equal(study.judge.codes, study.human.codes)[rows]
    squared_error = round(float(np.square(values - agrees).sum()), 9) if found.is_probability else 0.0
    without = int(study.paired.sum()) - len(values)
    items = None if study.items is None else study.items[rows]
    bins, designs = binned(values, agrees, items), BinDesigns.of(values, agrees, items)
    return Curve(found.column, found.is_probability, found.folded, bins, squared_error, without, designs)


def _with_confidence(study: Study, between: Sequence[float] | None) -> Mask:
    found = _confidence(study)
    assert found is not None
    if between is None:
        return study.paired & np.isnan(found.values)
    return study.paired & (found.values >= between[0]) & (found.values <= between[1])


def _wrong_at(study: Study, wanted: Sequence[Any]) -> Mask:
    """`wanted` is a threshold, and "b" for the misses there or "c" for the false alarms."""
    at, cell = wanted
    scores, human = _scores(study), study.human
    passes = (scores >= at) != _flipped(study)
    wrong: Mask = passes & human.failed if cell == "b" else ~passes & human.passed
    return wrong & ~np.isnan(scores)


CONDITIONS: dict[str, Condition] = {"confidence": _with_confidence, "threshold": _wrong_at}
