"""Scores, classes and ties: the judge against the humans on the table's own scale."""

from math import inf

from calc import scores
from calc.gate import Estimates, Evidence
from calc.read.rating.beside import how_chosen
from calc.read.rating.scaled import on_own_scale
from calc.scores.figures import Figures
from calc.scores.unanswered import with_unanswered
from judge_gap.inputs.work import Work
from judge_gap.views.gate import Gate
from judge_gap.views.view import Json, View, estimate_json

#: Each estimate, with the values that a bound on it may take.
ESTIMATES = {
    "exact": (0.0, 1.0),
    "within_one": (0.0, 1.0),
    "offset": (-inf, inf),
    "spearman": (-1.0, 1.0),
    "exact_without_ties": (0.0, 1.0),
}


def as_json(result: scores.Result) -> Json:
    """The result as `--format json` prints it."""
    tally = result.tally
    return {
        "scale": tally.kind,
        **_figures_json(tally.overall),
        "labels": [label.name for label in tally.labels] or None,
        "table": [list(label.row) for label in tally.labels] or None,
        "by_label": [
            {
                "label": label.name,
                "recall": estimate_json(label.recall.estimate),
                "precision": estimate_json(label.precision.estimate),
            }
            for label in tally.labels
        ],
        "ties": {
            side: estimate_json(rate.estimate)
            for side, rate in zip(("judge", "human"), tally.ties, strict=False)
        }
        or None,
        "levels": [
            {"judge": [each.least, each.most], "n": each.human.n, "human": estimate_json(each.human.estimate)}
            for each in tally.levels
        ],
        "criteria": [{"name": each.name, **_figures_json(each)} for each in tally.criteria],
        "judges": [{"name": each.name, **_figures_json(each)} for each in tally.judges],
        "labelled_rows_only": tally.sample is not None,
    }


def _estimates(figures: Figures) -> Estimates:
    return {name: (each := getattr(figures, name)) and each.estimate for name in ESTIMATES}


def _figures_json(figures: Figures) -> Json:
    return {"n": figures.n, **{name: estimate_json(each) for name, each in _estimates(figures).items()}}


def context(work: Work, result: scores.Result) -> Json:
    """The side that alone gives a 0 on a scale that otherwise starts at 1. It may mean "not applicable"."""
    scaled = on_own_scale(work.study)
    starts = {scaled.judge.least: "judge", scaled.human.least: "humans"}
    is_odd = scaled.is_shared and scaled.span > 2 and starts.keys() == {0, 1}
    return {"lone_zero": starts[0] if is_odd else None}


def evidence(work: Work) -> Evidence:
    """The five estimates, to hold bounds against."""
    tally, (unanswered, against) = scores.tally(work.study), with_unanswered(work.study)
    found = Evidence(_estimates(tally.overall), unanswered, _estimates(against) if against else {})
    return found.unweighed(how_chosen(work.study), is_partial=tally.sample is not None)


VIEW = View(
    tally=lambda work: scores.tally(work.study),
    analyse=scores.analyse,
    as_json=as_json,
    context=context,
    gate=Gate(ESTIMATES, evidence),
    conditions=scores.CONDITIONS,
    as_read=lambda study: on_own_scale(study).shown_in(study),
)
