"""Which rows to label."""

from calc import plan
from calc.constants import MAX_ROWS
from calc.data.plan_columns import COLUMNS, has_plan
from calc.plan import blind
from judge_gap.formats import labels, plan_csv
from judge_gap.inputs.work import Work
from judge_gap.views import label
from judge_gap.views.view import Json, View


def as_json(result: plan.Result) -> Json:
    """The result as `--format json` prints it."""
    tally, record = result.tally, result.tally.record
    return {
        "budget": record.taken,
        "seed": record.seed,
        "purpose": record.purpose,
        "key": list(tally.key),
        "flagged": vars(record.flagged),
        "passed": vars(record.passed),
        "flagged_at_random": result.flagged_at_random,
        "labels_needed": {need.quantity: need.labels for need in result.sizing.labels_needed},
        "rows": list(map(vars, tally.rows)),
    }


def context(work: Work, result: plan.Result) -> Json:
    """What the page needs for its controls, and to tell whether labelling has begun."""
    study = work.study
    return {
        "shown": [column.name for column in blind.shown(study)],
        "own_columns": [name for name in study.table.names if name not in COLUMNS],
        "under_way": has_plan(study.table) and study.has_labels,
        "has_own_labels": work.study_as_read.has_labels and not has_plan(work.study_as_read.table),
        "outside": label.find(work).outside if study is not work.study_as_read else 0,
        "is_fixed": study is not work.study_as_read,
        "is_large": len(study.table) > MAX_ROWS,
        "readable": labels.readable,
    }


VIEW = View(
    tally=lambda work: plan.tally(work.study),
    analyse=plan.analyse,
    as_json=as_json,
    context=context,
    conditions={"share": plan.in_share},
    downloads={
        "plan.csv": lambda work: plan_csv.write(work.study),
        "labelled-plan.csv": label.with_labels_csv,
    },
)
