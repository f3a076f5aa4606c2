"""The gap, and the ranking of bias modes."""

from calc import gap
from calc.gap.parts import Part
from calc.gap.ranking import RankedMode, usable
from calc.grouping.breakdown import Breakdown
from judge_gap.inputs.work import Work
from judge_gap.views import elsewhere, gate, held_out, phrases
from judge_gap.views.view import Json, View, estimate_json


def tally(work: Work) -> gap.Tally:
    """The two-by-two, from four typed counts or from the table."""
    return gap.Tally(work.counts, chosen=work.strata.chosen) if work.counts else gap.tally(work.study)


def as_json(result: gap.Result) -> Json:
    """The result as `--format json` prints it."""
    counts, ranking = result.tally.counts, result.ranking
    against, parts = result.rates_with_unanswered, result.tally.parts
    return {
        "n": counts.n,
        **counts.by_cell,
        "J": counts.judge_pass_rate.value,
        "H": counts.human_pass_rate.value,
        "G": result.gap.value,
        "G_interval": list(result.gap.interval),
        "left_out": result.tally.left_out,
        "whole_table_gap": estimate_json(result.whole_table_gap),
        "items": result.tally.items,
        "design_effect": counts.designs.gap.D,
        "catch_rate": estimate_json(result.rates.catch_rate),
        "false_alarm_rate": estimate_json(result.rates.false_alarm_rate),
        "labelled_rows_only": not result.tally.labels.speak_for("catch_rate"),
        "positive_class": {
            side: {name: estimate_json(rate) for name, rate in vars(rates).items()}
            for side, rates in result.class_rates.items()
        },
        "unanswered": result.tally.unanswered.n if result.tally.unanswered else 0,
        "with_unanswered": against
        and {name: estimate_json(rate) for name, rate in against.by_name().items()},
        "modes": [
            *(_mode_json(mode.breakdown, mode, result) for mode in ranking.ranked),
            *(_mode_json(breakdown, None, result) for breakdown in ranking.unresolvable),
        ],
        "refused": [{"column": skipped.column, "distinct": skipped.distinct} for skipped in result.refused],
        "refused_slices": [
            {
                "column": each.column,
                "value": each.value,
                "among": each.among,
                "k": each.rate.k,
                "n": each.rate.n,
            }
            for each in result.tally.refused_slices
        ],
        "skipped": [{"column": skipped.column, "reason": skipped.reason} for skipped in result.tally.skipped],
        "untested": [mode.name for mode in result.untested],
        "parts": parts
        and held_out.parts_json(parts.division, *map(_part_json, (parts.working, parts.held_out))),
    }


def _part_json(part: Part) -> Json:
    rates = {
        name: estimate_json(getattr(part.rates, name, None))
        for name in ("gap", "catch_rate", "false_alarm_rate")
    }
    return {"n": part.counts.n, **part.counts.by_cell, **rates}


def _mode_json(breakdown: Breakdown, mode: RankedMode | None, result: gap.Result) -> Json:
    return {
        "mode": breakdown.mode,
        "column": breakdown.column,
        "E": None if mode is None or mode.E is None else float(mode.E),
        "typical_E": mode and mode.typical_E,
        "strength": mode and mode.strength,
        "finding": mode.finding if mode else "unresolvable",
        "rule": breakdown.rule,
        "cuts": list(breakdown.cuts) if breakdown.unit == "number" else breakdown.written_cuts,
        "blank": breakdown.blank,
        "stray": list(breakdown.stray_cells),
        "groups": [
            {
                "label": group.label,
                "n": group.counts.n,
                **group.counts.by_cell,
                "G": G,
                "usable": usable(group.counts),
            }
            for group, G in zip(breakdown.groups, result.group_gaps(breakdown), strict=True)
        ],
    }


def _reviews(work: Work) -> Json:
    """The reviews that were given in the page, whose figures stand beside the result's."""
    if work.reviews == "[]" or not work.sources:
        return {}
    from judge_gap.inputs.reviewing import reviewed

    return {"reviewed": reviewed(work)}


VIEW = View(
    tally=tally,
    analyse=gap.analyse,
    as_json=as_json,
    context=lambda work, result: (
        phrases.context(work) | held_out.context(work) | elsewhere.context(work) | _reviews(work)
    ),
    rows_json=held_out.leaks_json,
    gate=gate.RATES,
    for_link=gap.for_link,
    actions=phrases.ACTIONS,
)
