"""Agreement between two raters or a panel, and the judge against the human baseline."""

from dataclasses import fields

from calc import agreement
from calc.agreement import raters
from calc.agreement.baseline import Baseline, Sums
from calc.agreement.groups import Groups, groupings
from calc.agreement.measures import Measures
from calc.agreement.unanswered import has_unlabelled, with_unanswered
from calc.data.selection import stated
from calc.gate import Estimates, Evidence
from calc.read.rating.beside import how_chosen
from judge_gap.inputs.work import Work
from judge_gap.views.gate import Gate
from judge_gap.views.view import Json, View, estimate_json

#: Each estimate by its place in the JSON, with the values that a bound on it may take.
ESTIMATES = {
    "percent": (0.0, 1.0),
    **{each.name: (-1.0, 1.0) for each in fields(Measures) if each.name not in ("n", "design")},
    "baseline.judge_human": (0.0, 1.0),
    "baseline.difference": (-1.0, 1.0),
}


def tally(work: Work) -> agreement.Tally:
    """The raters' counts, from four typed counts or from the table."""
    return agreement.typed(work.counts, work.settings.bands) if work.counts else agreement.tally(work.study)


def as_json(result: agreement.Result) -> Json:
    """The result as `--format json` prints it."""
    found = result.tally
    return {
        "n": result.measures.n,
        "raters": list(found.raters),
        "left_out": found.left_out,
        "percent": estimate_json(result.measures.percent),
        **{
            name: each and {**(estimate_json(each.estimate) or {}), "se": each.se}
            for name, each in result.measures.coefficients.items()
        },
        "prevalence": dict(zip(found.levels, result.shares, strict=True)),
        "pairs": [
            {
                "raters": [found.paired[pair.first], found.paired[pair.second]],
                "n": pair.agreement.n,
                "percent": estimate_json(pair.agreement.estimate),
                "cohen_kappa": estimate_json(pair.kappa),
            }
            for pair in found.pairs
        ],
        "baseline": found.baseline and _baseline_json(found.baseline),
        "groups": _groups_json(found.groups) if found.groups else [],
        "labelled_rows_only": found.sample is not None,
    }


def _baseline_json(baseline: Baseline) -> Json:
    return {
        **_sums_json(baseline),
        "finding": baseline.finding,
        "by_label": [
            {"label": each.label, **_sums_json(each), "finding": each.own_finding}
            for each in baseline.by_label
        ],
    }


def _sums_json(sums: Sums) -> Json:
    return {
        "n": sums.n,
        "judge_human": estimate_json(sums.judge_with_person),
        "human_human": estimate_json(sums.person_with_person),
        "difference": estimate_json(sums.difference),
    }


def _groups_json(split: Groups) -> list[Json]:
    return [
        {
            "label": group.label,
            "judges": dict(zip(split.judges, (counts.by_cell for counts in group.counts), strict=True)),
            "baseline": group.baseline and _baseline_json(group.baseline),
        }
        for group in split.groups
    ]


def context(work: Work, result: agreement.Result) -> Json:
    """The raters and groups that the controls offer, and the values that deserve a note."""
    if not work.sources:
        return {}
    study = work.study
    chosen = raters.choose_raters(study)
    ticked = chosen.compared.names if raters.MAJORITY not in chosen.compared.names else ()
    return {
        "choices": tuple(dict.fromkeys([*raters.possible(study), *ticked])),
        "ticked": ticked,
        "people": study.people,
        "ignored": chosen.compared.ignored,
        "private": chosen.compared.private,
        "groupings": [each.name for each in groupings(study, chosen).usable]
        if chosen.judges or chosen.baseline(study)
        else [],
    }


def evidence(work: Work) -> Evidence:
    """The coefficients and the baseline, to hold bounds against."""
    result = agreement.analyse(tally(work))
    estimates = _estimates(result.measures, result.tally.baseline)
    if not work.sources:
        return Evidence(estimates).unweighed(stated(work.settings.labels_chosen), is_partial=False)
    found = Evidence(estimates)
    if against := with_unanswered(work.study):
        found = Evidence(estimates, against.rows, _estimates(against.measures, against.baseline))
    is_partial = result.tally.sample is not None or has_unlabelled(work.study)
    return found.unweighed(how_chosen(work.study), is_partial=is_partial)


def _estimates(measures: Measures, baseline: Baseline | None) -> Estimates:
    return {
        "percent": measures.percent,
        **{name: each.estimate if each else None for name, each in measures.coefficients.items()},
        "baseline.judge_human": baseline.judge_with_person if baseline else None,
        "baseline.difference": baseline.difference if baseline else None,
    }


VIEW = View(
    tally=tally,
    analyse=agreement.analyse,
    as_json=as_json,
    context=context,
    gate=Gate(ESTIMATES, evidence),
    conditions=agreement.CONDITIONS,
)
