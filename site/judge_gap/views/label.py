"""Labelling the planned rows in the page. `site/shell/label.js` shows them, and saves each label."""

from collections.abc import Sequence

from calc.plan import blind, ids_of
from judge_gap.formats import all_labels, labels, plan_csv
from judge_gap.inputs.labelling import Labelling, labelling_of
from judge_gap.inputs.work import Work
from judge_gap.views.view import Json, View


def find(work: Work) -> Labelling:
    """The table, with the labels that the page holds for it."""
    return labelling_of(work.held)


def context(work: Work, labelling: Labelling) -> Json:
    """The plan's purpose, whether there is a response to read, and the key for each level of a scale."""
    return {
        "purpose": labelling.plan.record.purpose,
        "levels": _keys(list(labelling.levels)),
        "has_response": bool(labelling.study.columns("response", "text")),
    }


def _keys(levels: list[str]) -> dict[str, str]:
    """A score of one digit is its own key, and classes are numbered. Other levels have none."""
    are_scores = all(level.lstrip("-").isdigit() for level in levels)
    keys = levels if are_scores else map(str, range(1, len(levels) + 1))
    return {level: key if len(key) == 1 else "" for level, key in zip(levels, keys, strict=True)}


def queue(work: Work) -> Json:
    """The rows in their turns, what each of their labels holds, and any plan to store with the first."""
    labelling = find(work)
    plan = labelling.saved_plan
    return {
        "record": {"version": labels.VERSION, "plan": plan.id, "overrules": labelling.study.has_labels},
        "plan": None if plan.stored_id else plan.record(),
        "rows": labelling.queue(),
    }


def passages(work: Work, rows: Sequence[int]) -> list[list[tuple[str, str]]]:
    """What the labeller may see of each row: its columns' names and texts."""
    study = find(work).study
    columns, responses = blind.shown(study), study.columns("response", "text")

    def of_row(row: int) -> list[tuple[str, str]]:
        texts = {column: text for column in columns if (text := column.cells[row].strip())}
        named = [(column.name, text) for column, text in texts.items()]
        # An id may say where a row is from, so it is shown only where there is no response to go by.
        if texts.keys().isdisjoint(responses):
            return [("Row to look up", labels.readable(ids_of(study).ids[row])), *named]
        return named

    return list(map(of_row, rows))


def all_labels_csv(work: Work) -> str:
    """Every label that the browser holds, with its plan."""
    held = work.held
    own = list(held.labels.values())
    return all_labels.write(own, held.plans_of(own), (old.label for old in held.unplaced))


def with_labels_csv(work: Work) -> str:
    """The plan's CSV, with the labels so far filled in."""
    return plan_csv.of_planned(find(work).table())


VIEW = View(
    tally=find,
    analyse=lambda labelling: labelling,
    as_json=lambda labelling: {"rows": labelling.queue()},
    context=context,
    actions={"queue": queue, "passages": passages},
    downloads={
        "labelled-plan.csv": with_labels_csv,
        "all-labels.csv": all_labels_csv,
    },
    shows_reading=False,
)
