"""A row for each score, to a row for each item and criterion with the two sides side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from calc.arrays import Integers
from calc.columns import record_roles
from calc.data import keys
from calc.data.table import Column, Table
from calc.errors import Refusal, quoted
from calc.read import limits
from calc.read.reshape.raters import panel, seats
from calc.read.reshape.scores import Scores
from calc.read.reshape.stacking import CRITERION
from calc.read.source import Sheet

#: The column that tells several judges' rows apart.
JUDGES = "judge_model"
_BOOKKEEPING = (
    record_roles.SCORE_VALUE,
    record_roles.SCORE_AUTHOR,
    record_roles.SCORE_TIME,
    record_roles.SCORE_REASON,
    record_roles.SCORE_ERROR,
    record_roles.BOOKKEEPING,
)


def pivoted(sheet: Sheet, scores: Scores, beside: Sequence[Column]) -> Sheet:
    """The sheet reshaped, with every score accounted for. `beside` are verdicts in columns of their own."""
    table, rated = sheet.table, scores.rated
    judged, labelled = scores.rows(scores.by_judge), scores.rows(scores.by_human)
    if not (len(judged) or len(labelled)):
        raise Refusal("The table has a row for each score, but every score is blank.")
    # Where the sides share no name, as with a thumb beside several metrics, labels are of the whole item.
    by_criterion = not len(judged) or bool(np.isin(rated.criterion[labelled], rated.criterion[judged]).any())
    made, target = _table(scores, judged, labelled, beside, by_criterion=by_criterion)
    sided = scores.by_judge | scores.by_human
    ledger = sheet.ledger.noting("a score from neither the judge nor the humans", table, ~sided)
    ledger = ledger.noting("a score that a later one replaced", table, scores.replaced)
    ledger = ledger.noting("a score that is blank", table, (target < 0) & sided & ~scores.replaced)
    told = (
        f"{quoted(sorted(rated.source.values_at(rows)), 5)} is the {side}"
        for side, rows in (("judge", judged), ("human", labelled))
        if len(rows)
    )
    return sheet.then(
        made,
        f"Read one score from each row. By “{rated.source.name}”, {' and '.join(told)}.",
        key=tuple(column.name for column in scores.ids),
        labels_whole_items=None if beside else not by_criterion,
        history=ledger.moved(target),
    )


def _table(
    scores: Scores, judged: Integers, labelled: Integers, beside: Sequence[Column], *, by_criterion: bool
) -> tuple[Table, Integers]:
    """A row for each of the judge's scores, and for each label without one; and where each score went."""
    rated = scores.rated
    unit = scores.item_and_criterion if by_criterion else scores.item
    own = keys.combined([scores.item_and_criterion, scores.author.coded.codes], len(unit))
    unjudged = labelled[~np.isin(unit[labelled], unit[judged])]
    first, rest = judged[keys.firsts(own[judged])], unjudged[keys.firsts(unit[unjudged])]
    rows, judge_rows = np.concatenate([first, rest]), np.concatenate([first, np.full(len(rest), -1)])
    made = [column.take(rows) for column in scores.ids]
    if any(rated.name.cells) and rated.name not in scores.ids:
        made.append(_criterion_names(scores, judged, rows if by_criterion else judge_rows))
    if len(judged):
        made += _judge_columns(scores, judged, own, judge_rows)
    for title, given in _panels(scores, _one_vote_each(scores, labelled, own), by_criterion=by_criterion):
        made += _votes(scores, title, given, unit, rows)
    for column in beside:
        differs = keys.varies(keys.comparable(column), scores.item_and_criterion)
        made.append(keys.picked(column, np.where(differs[rows], -1, rows)))
    taken = {column.name for column in (rated.source, rated.name, *rated.values, *made)}
    free = (
        c
        for c in rated.table
        if c.name not in taken and not any(role.fits(c.name) for role in _BOOKKEEPING) and any(c.cells)
    )
    target = np.full(len(unit), -1)
    target[labelled], target[judged] = keys.places(unit, rows)[labelled], keys.places(own, first)[judged]
    made += [c.take(rows) for c in free if not keys.varies(c.coded.codes, scores.item).any()]
    return Table(made), target


def _one_vote_each(scores: Scores, labelled: Integers, own: Integers) -> Integers:
    """Someone who gave one label twice has one vote."""
    stranger = np.where(scores.is_signed, -1, np.arange(len(own)))
    votes = keys.combined([own, scores.rated.value.coded.codes, stranger], len(own))
    return labelled[keys.firsts(votes[labelled])]


def _votes(scores: Scores, title: str, given: Integers, unit: Integers, rows: Integers) -> Iterator[Column]:
    """A column that is one person's answers to that person's name too."""
    seat = seats(unit[given], scores.author.categories.codes[given])
    for at, column in enumerate(panel(scores.rated.value.take(given), title, unit[given], seat, unit[rows])):
        people = scores.author.values_at(given[seat == at])
        yield column.recast(formerly=(title, *people) if len(people) == 1 else (title,))


def _criterion_names(scores: Scores, judged: Integers, rows: Integers) -> Column:
    """Under the judge's spelling, also on rows that only a human scored."""
    of_judge = np.full(len(scores.rated.table) + 1, -1)
    of_judge[scores.rated.criterion[judged]] = judged
    spelled_at = np.where(rows < 0, -1, of_judge[scores.rated.criterion[rows]])
    return keys.picked(scores.rated.name, np.where(spelled_at < 0, rows, spelled_at), CRITERION)


def _judge_columns(scores: Scores, judged: Integers, own: Integers, rows: Integers) -> Iterator[Column]:
    cells = list(scores.rated.value.cells)
    for row in judged[keys.varies(scores.rated.value.categories.codes[judged], own[judged])].tolist():
        cells[row] = "Error: scored twice, differently"
    judges = scores.author.values_at(judged)
    yield keys.picked(
        replace(scores.rated.value, cells=cells, formerly=(*judges,) * (len(judges) == 1)), rows
    )
    for reason in scores.rated.part(record_roles.SCORE_REASON)[:1]:
        yield keys.picked(reason, rows, "judge_reason")
    if keys.count(own[judged]) > keys.count(scores.item_and_criterion[judged]):
        yield keys.picked(scores.author, rows, JUDGES)


def _panels(scores: Scores, labelled: Integers, *, by_criterion: bool) -> list[tuple[str, Integers]]:
    """The labels' rows under a column's name. Labels of whole items have a column for each of their names."""
    criteria = sorted(set(scores.rated.criterion[labelled].tolist()))
    if by_criterion or len(criteria) < 2:
        return [("human", labelled)] if criteria else []
    limits.check_columns(len(criteria))
    parts = (labelled[scores.rated.criterion[labelled] == criterion] for criterion in criteria)
    return [(f"human {scores.rated.name.cells[rows[0]]}", rows) for rows in parts]
