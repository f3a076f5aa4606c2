"""In a table with a row for each rating, the columns that say what was rated."""

from collections.abc import Sequence

import numpy as np

from calc.columns import record_roles, roles
from calc.data import keys
from calc.data.table import Column
from calc.errors import Offer, Question, quoted
from calc.read.reshape import items
from calc.read.reshape.rater_sides import Sides
from calc.read.reshape.scores import Rated

_NEARLY_ALL = 0.95


def item_columns(rated: Rated, sides: Sides) -> list[Column]:
    """The ids under which the most items have both sides: one may score a trace, the other a span in it."""
    table = rated.table

    def merit(ids: Sequence[Column]) -> tuple[int, int]:
        codes = keys.keys_of(ids, len(table))
        ours = codes[sides.judge]
        return keys.count(ours[np.isin(ours, codes[sides.human])]), keys.count(codes)

    usable = traced = rated.part(record_roles.SCORED)
    if not traced:
        named = (*items.ids_in(table), *items.texts_in(table))
        usable = [c for c in _free(rated, named) if c not in rated.part(record_roles.SCORE_NAME)]
    if not usable:
        return []
    qualified = [] if traced else [[*usable, *rated.part(roles.QUALIFIER)]]
    best = max([*([column] for column in usable if all(column.cells)), usable, *qualified], key=merit)
    return best if traced or merit(best)[0] or not (sides.judge.any() and sides.human.any()) else []


def possible_keys(rated: Rated, ids: Sequence[Column] = ()) -> list[Column]:
    """The columns of any name that, with `ids`, leave each rater one rating of each thing."""
    rows = len(rated.table)
    own = keys.combined([keys.keys_of([*ids, rated.source], rows), rated.criterion], rows)
    found, fewest_values = [], _NEARLY_ALL * rows / max(keys.count(own), 1)
    for column in _free(rated, list(rated.table)):
        if len(column.coded.values) + 1 < fewest_values:
            continue
        is_shared = keys.varies(rated.source.coded.codes, column.coded.codes).mean() > 0.5
        if is_shared and column not in ids and not roles.OF_JUDGING.fits(column.name):
            is_enough = keys.count(keys.combined([own, column.coded.codes], rows)) >= _NEARLY_ALL * rows
            found += [column] * is_enough
    return found


def asked_for(rated: Rated) -> list[Column]:
    """The one column that could be the key. Raises a question if there are none, or several."""
    if len(found := possible_keys(rated)) == 1:
        return found
    names = tuple(column.name for column in found or _free(rated, list(rated.table)))
    cause = f"Each row is one rating by a “{rated.source.name}”. Which columns say what was rated?"
    raise Question(cause, "key", names, proposal=names[0] if found else None)


def check(rated: Rated, ids: Sequence[Column]) -> None:
    """Raises a question if raters mostly rate an item several times, and a further column says why."""
    rows = len(rated.table)
    own = keys.combined([keys.keys_of([*ids, rated.source], rows), rated.criterion], rows)
    if rated.is_a_tools or 2 * keys.repeated(own).sum() <= rows or not (found := possible_keys(rated, ids)):
        return
    key = tuple(column.name for column in ids)
    offers = (
        *(Offer(f"Each “{c.name}” of it is rated by itself", {"key": (*key, c.name)}) for c in found[:3]),
        Offer("They are repeated ratings of one thing", {"key": key}),
    )
    cause = (
        f"A rater has several rows for one {quoted(key)}, which differ in “{found[0].name}”. What was rated?"
    )
    raise Question(cause, "key", proposal=offers[0].words, offers=offers)


def _free(rated: Rated, columns: Sequence[Column]) -> list[Column]:
    taken = (rated.source, rated.name, *rated.values, *rated.part(record_roles.SCORE_AUTHOR))
    return [c for c in columns if c not in taken and len(c.coded.values) < len(rated.table)]
