"""Things that were judged more than once: by several judges, in several runs, or in several epochs."""

from collections.abc import Sequence

import numpy as np

from calc.arrays import Integers, Mask
from calc.columns import roles
from calc.columns.candidates import candidates, humans_among
from calc.columns.profile import fitting
from calc.constants import MAX_GROUPS
from calc.data import keys
from calc.data.table import Column, Table
from calc.data.values import spelled_codes
from calc.memo import remembered
from calc.read.reshape import items
from calc.read.source import Sheet


@remembered
def judge_axes(sheet: Sheet, human: tuple[str, ...] = ()) -> list[Column]:
    """The columns along which the same things were judged more than once. `human` names the labels."""
    table, found = sheet.table, []
    judges = [column for column in fitting(table, roles.JUDGE_AXIS) if not names_people(column)]
    runs = [column for column in fitting(table, roles.RUN_AXIS, roles.VARIANT_AXIS) if column not in judges]
    rated, humans = {each.column for each in candidates(table)}, labels_in(table, human)
    for axis in (*judges, *runs):
        if axis in rated or not 1 < len(axis.coded.values) <= min(items.MOST_VALUES, len(table) / 2 + 1):
            continue
        if same := items.things_along(sheet, axis, also=[c for c in (*judges, *runs) if c is not axis]):
            one_label = all(items.is_constant(column, same) for column in humans)
            if one_label if axis in judges else _same_responses(table, axis, same, humans):
                found.append(axis)
        elif axis in judges and _repeats_labels(table, axis, humans):
            found.append(axis)
    return found or _unnamed_axis(sheet, humans)


def labels_in(table: Table, named: Sequence[str] = ()) -> list[Column]:
    """The columns of human labels: those that the user named, or else the likeliest."""
    guessed = (each.column for each in humans_among(candidates(table)) if each.kind != "blank")
    return [table.named(name, "human") for name in named if table.knows(name)] or list(guessed)


def names_people(column: Column) -> bool:
    """Whether its cells say which person gave a verdict, as "expert_3" does."""
    return all(map(roles.BY_HUMAN.fits, column.coded.values[:50]))


@remembered
def one_epoch(sheet: Sheet, epoch: Column) -> Sheet:
    """An Inspect log repeats each sample. Labels that do not name an epoch are taken to be of the first."""
    table = sheet.table
    if epoch.numbers is None or not items.things_along(sheet, epoch):
        return sheet
    used = {float(np.nanmin(epoch.numbers))}
    if epoch.name in sheet.key or not sheet.key:
        labelled = np.any(
            [spelled_codes(human) > 0 for human in labels_in(table)] or [np.zeros(len(table), bool)], axis=0
        )
        used = set(epoch.numbers[labelled].tolist()) or used
    if len(used) > 1:
        return sheet
    (only,) = used
    kept = sheet.keeping(epoch.numbers == only, "of another epoch", by_choice=True)
    return kept.then(kept.table, f"Used epoch {only:g} of {epoch.distinct}.")


def _unnamed_axis(sheet: Sheet, humans: Sequence[Column]) -> list[Column]:
    """A column such as `config` or `temperature`, which only the repeats of labelled things give away."""
    if not humans:
        return []
    table = sheet.table
    named = items.ids_in(table) + items.texts_in(table)
    repeating = [column for column in named if 1 < len(column.coded.values) <= len(table) / 2 + 1]
    if not repeating:
        return []
    known = fitting(table, roles.CRITERION_AXIS, roles.RATER_AXIS, roles.EPOCH)
    finest = max(repeating, key=lambda column: len(column.coded.values))
    for axis in items.categories_in(table):
        if (
            axis in (*known, *humans, finest)
            or (axis.distinct > MAX_GROUPS and not roles.MODEL_AXIS.fits(axis.name))
            or not _meets_the_same_labels(axis, finest, humans[0])
        ):
            continue
        same = items.things_along(sheet, axis)
        # With a row for each criterion or person, a column that only describes those is no run.
        if (
            same
            and _same_responses(table, axis, same, humans)
            and not any(_describes(axis, other) for other in known)
        ):
            return [axis]
    return []


def _describes(column: Column, axis: Column) -> bool:
    return not items.varies(column, axis.coded.codes)


def _meets_the_same_labels(axis: Column, thing: Column, human: Column) -> bool:
    """A quick test that rules out most columns: a thing with as many labels in each run has the same ones."""
    labels, size = spelled_codes(human), len(thing.coded.values)
    places, length = axis.coded.codes * size + thing.coded.codes, len(axis.coded.values) * size

    def by_run(weights: Integers | Mask) -> tuple[Integers, Mask]:
        """For each thing, how many runs have a sum of the weights, and whether those sums are equal."""
        sums = np.bincount(places, weights, length).reshape(-1, size)
        runs = (sums > 0).sum(axis=0)
        return runs, sums.max(axis=0) * runs == sums.sum(axis=0)

    runs, as_many = by_run(labels > 0)
    comparable = (runs > 1) & as_many
    is_common = 2 * comparable.sum() > (runs > 1).sum()
    return bool(is_common and by_run(labels)[1][comparable].mean() >= items.NEARLY_ALL)


def _same_responses(table: Table, axis: Column, same: items.Things, humans: Sequence[Column]) -> bool:
    """A `run` or a `model` may have written other answers. Labels that never differ show that it did not."""
    is_run = roles.RUN_AXIS.fits(axis.name)
    if not is_run and 2 * keys.repeated(same.codes).sum() <= len(table):
        return False  # several models gave one canned reply
    return items.recur(same, humans, 2 if is_run else items.MIN_TO_TELL) and not items.has_other_responses(
        table, same
    )


def _repeats_labels(table: Table, axis: Column, humans: Sequence[Column]) -> bool:
    """With no id to go by, judges share their things if they meet the same labels."""
    rest = [column for column in table if column is not axis and not roles.OF_JUDGING.fits(column.name)]
    if not humans or any(
        len(column.coded.values) == len(table) for column in (*items.ids_in(table), *items.texts_in(table))
    ):
        return False
    alike = keys.keys_of([*humans, *(c for c in rest if c in items.categories_in(table))], len(table))
    judge = axis.categories.codes
    first, *others = (sorted(alike[judge == at].tolist()) for at in range(axis.distinct))
    return bool(others) and all(other == first for other in others)
