"""Several humans as rows, to a column for each, so that a response counts once and they can vote."""

from collections.abc import Sequence

import numpy as np

from calc.arrays import Integers
from calc.columns import roles
from calc.columns.candidates import candidates, judges_among
from calc.columns.profile import fitting, profile
from calc.columns.roles import Claim
from calc.constants import MAX_GROUPS
from calc.data import keys
from calc.data.table import Column, Table
from calc.memo import remembered
from calc.read.reshape import items, runs
from calc.read.source import Sheet

_MOST_VOTES = 100


@remembered
def one_row_per_response(sheet: Sheet, key: tuple[str, ...], human: tuple[str, ...]) -> Sheet:
    """The sheet with a panel of columns for its labels, if it has a row for each person who labelled."""
    table = sheet.table
    if not (raters := fitting(table, roles.RATER_AXIS, roles.PERSON_AXIS, roles.JUDGE_AXIS)):
        return sheet
    labels = runs.labels_in(table, human)
    judges = [each.column for each in judges_among(candidates(table)) if each.column not in labels]
    if not labels and all(profile(judge).claim == Claim.LEANING for judge in judges):
        labels, judges = judges, []  # only a `rating`, beside who gave it
    for rater in raters:
        if rater in labels or not labels or not (same := items.things_along(sheet, rater, key)):
            continue
        # One response has one verdict from the judge. Otherwise these rows only share a question.
        is_one = all(items.is_constant(judge, same) for judge in judges) and not items.has_other_responses(
            table, same
        )
        if is_one and items.may_merge(sheet, same, key, rater):
            return as_votes(sheet, rater, labels, same)
    return sheet


def as_votes(sheet: Sheet, rater: Column | None, labels: Sequence[Column], same: items.Things) -> Sheet:
    """One row for each thing. Without a column that says who labelled, each row is another person."""
    table = sheet.table
    people = rater.categories.codes if rater else np.arange(len(table))
    # Someone who gave one label twice has one vote.
    once = keys.firsts(keys.combined([same.codes, people, *(c.coded.codes for c in labels)], len(table)))
    item, who = same.codes[once], people[once]
    seat, kept = seats(item, who), keys.firsts(same.codes)
    votes = [
        vote
        for label in labels
        for vote in panel(
            label.take(once), "human" if len(labels) == 1 else label.name, item, seat, same.codes[kept]
        )
    ]
    rest = [_where_steady(column, same.codes, kept) for column in table if column not in labels]
    each = f"“{rater.name}”" if rater else "label"
    note = f"Each item has a row for each {each}. They are now one row, with the labels put to a vote"
    if rater and len(labels) == 1 and len(votes) == rater.distinct and not keys.varies(who, seat).any():
        note += ": " + ", ".join(
            f"“{vote.name}” is “{name}”" for vote, name in zip(votes, rater.categories.values, strict=True)
        )
    pivoted = Table([*(column for column in rest if any(column.cells)), *votes])
    return sheet.merged(pivoted, keys.places(same.codes, kept), f"{note}.", key=same.key)


def seats(item: Integers, who: Integers) -> Integers:
    """Each row's column in a panel: one for each person if they are few, else their order within the item."""
    who = keys.combined([who], len(who))
    if keys.count(who) <= MAX_GROUPS and keys.count(keys.combined([item, who], len(who))) == len(who):
        return who
    order = np.lexsort((who, item))
    seat = np.empty(len(who), np.intp)
    seat[order] = np.arange(len(who)) - np.searchsorted(item[order], item[order])
    return seat


def panel(label: Column, name: str, item: Integers, seat: Integers, wanted: Integers) -> list[Column]:
    """A column for each seat, with a row for each of the `wanted` items."""
    size = min(int(seat.max()) + 1, _MOST_VOTES)
    seated = np.flatnonzero(seat < size)
    rows = np.full((size, int(max(item.max(), wanted.max())) + 1), -1, np.intp)
    rows[seat[seated], item[seated]] = seated
    label = label.recast(side="human")
    return [
        keys.picked(label, row[wanted]).renamed(f"{name} {at}" if size > 1 else name)
        for at, row in enumerate(rows, 1)
    ]


def _where_steady(column: Column, item: Integers, kept: Integers) -> Column:
    """Each item's value, or a blank where its rows differ."""
    return keys.picked(column, np.where(keys.varies(keys.comparable(column), item)[kept], -1, kept))
