"""What the labels say about the whole table, and about other traffic."""

from calc import estimate
from calc.grouping.stratifiers import stratify_judged
from calc.sampling.whole_table import QUANTITIES, Estimates
from judge_gap.inputs.work import Work
from judge_gap.views import gate
from judge_gap.views.view import Json, View, estimate_json


def tally(work: Work) -> estimate.Tally:
    """The strata, from four typed counts or from the table."""
    return estimate.tally_counts(work.counts, work.settings) if work.counts else estimate.tally(work.study)


def as_json(result: estimate.Result) -> Json:
    """The result as `--format json` prints it."""
    strata = result.tally.strata
    return {
        **_estimates_json(result.estimates),
        "corrected_pass_rate": estimate_json(result.corrected_pass_rate),
        "not_corrected": None if result.corrected_pass_rate else result.correction,
        "labels_chosen": strata.chosen,
        "rows": strata.rows,
        "labelled": strata.counts.n,
        "strata": list(map(vars, strata.strata)),
        "by": result.tally.by,
        "groups": [
            {"label": group.label, "rows": group.strata.rows, "labelled": group.strata.counts.n}
            | _estimates_json(group.estimates)
            for group in result.groups
        ],
        "labels_needed": result.sizing
        and {need.quantity: need.labels for need in result.sizing.labels_needed},
    }


def refusal(result: estimate.Result) -> str | None:
    """Why the correction was refused, if the labels give no estimates either."""
    return None if result.estimates else result.refusal


def context(work: Work, result: estimate.Result) -> Json:
    """The columns that the control offers to estimate by, and the labels that are ahead of their turn."""
    usable = stratify_judged(work.study).every if work.sources and result.estimates else ()
    return {
        "groupings": [stratifier.name for stratifier in usable if stratifier.grouping.labels[1:]],
        "early": estimate.early_labels(work.study) if result.tally.uncounted else 0,
    }


def _estimates_json(estimates: Estimates | None) -> Json:
    found = estimates.by_name() if estimates else dict.fromkeys(QUANTITIES)
    return {name: estimate_json(value) for name, value in found.items()}


VIEW = View(
    tally=tally,
    analyse=estimate.analyse,
    as_json=as_json,
    gate=gate.RATES,
    for_link=estimate.for_link,
    context=context,
    refusal=refusal,
    conditions=estimate.CONDITIONS,
)
