"""Picks between two answers that were shown in either order, where "A" may only mean the one shown first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from calc.arrays import Mask
from calc.columns import roles
from calc.columns.names import words
from calc.columns.profile import Profile, profile, profiles
from calc.constants import Z
from calc.data.schema import Schema
from calc.data.table import Column, Side, Table, fold
from calc.data.values import values_of
from calc.data.vocabulary import FAILING, PASSING, slot, spelling
from calc.errors import Offer, Question, Stop, or_stop
from calc.read.rating.raters import ColumnRater
from calc.settings import Settings

_ROLE_OF: dict[Side, str] = {"judge": "judge-order", "human": "human-order"}
_WHOSE: dict[Side, str] = {"judge": "the judge's", "human": "the humans'"}
_GLANCE = 20


def chosen_flags(table: Table, schema: Schema) -> dict[Side, Column]:
    """For each side, the column that the user chose to say where it saw the answers swapped."""
    return {side: table[name] for side, role in _ROLE_OF.items() for name in schema.having(role)}


def turned_back(rater: ColumnRater, flag: Column) -> ColumnRater:
    """The rater with its two picks exchanged on the rows where the answers were."""
    picks = or_stop(lambda: rater.verdicts)
    if isinstance(picks, Stop) or not (written := picks.failing + picks.passing):
        return rater
    unpicked = "A" if slot(spelling(written[0])) == 1 else "B"
    opposite = [min(values, default=unpicked) for values in (picks.passing, picks.failing)]
    turned = np.where(_swapped_rows(flag), picks.codes, -1).tolist()
    cells = [
        cell if code < 0 else opposite[code] for cell, code in zip(rater.column.cells, turned, strict=True)
    ]
    return replace(rater, column=replace(rater.column, cells=cells))


def notes(flags: dict[Side, Column]) -> Iterator[str]:
    """What was turned, for the line under the answer."""
    for side, flag in flags.items():
        yield f"{_where(flag)}, {_WHOSE[side]} pick is turned back."


def check(table: Table, judge: ColumnRater, panel: Sequence[ColumnRater], settings: Settings) -> None:
    """Raises a question if a column says that some of the pairs that were judged were shown swapped."""
    use = dict(settings.use)
    unsaid = {side: role for side, role in _ROLE_OF.items() if role not in use}
    is_pair = judge.ratings.scale.kind == "pair"
    may_be_pair = is_pair or set(judge.ratings.scale.levels) == {"0", "1"}
    if not (unsaid and may_be_pair) or "" in map(use.get, _ROLE_OF.values()) or settings.is_of_earlier_link:
        return
    taken = {*use.values(), settings.swapped, *(rater.column.name for rater in (judge, *panel))}
    for own in profiles(table):
        is_of_pairs = is_pair or own.fits(roles.SWAPPED) or (judge.hint == "likely" and own.fits(roles.ORDER))
        if not is_of_pairs or own.column.name in taken or not _is_a_flag(own, judge):
            continue
        if (rows := _swapped_rows(own.column) & (judge.ratings.codes >= 0)).any():
            is_likely = any(_looks_turned(judge, human, rows) for human in panel)
            raise _which_order(own.column, unsaid, is_likely=is_likely)


def _which_order(flag: Column, unsaid: dict[Side, str], *, is_likely: bool) -> Question:
    likelier = "human" if roles.BY_HUMAN.fits(flag.name) else "judge"
    turns = [
        Offer(
            f"Only {_WHOSE[side]} picks follow the order shown: turn them back",
            {"use": {unsaid[side]: flag.name}},
        )
        for side in sorted(unsaid, key=lambda side: side != likelier)
    ]
    stand = Offer(
        "Both sides mean the same answer by the same pick", {"use": {next(iter(unsaid.values())): ""}}
    )
    cause = (
        f"{_where(flag)}, the answers seem to have been shown swapped. Do the picks follow the order shown?"
    )
    return Question(cause, "use", proposal=(turns[0] if is_likely else stand).words, offers=(*turns, stand))


def _looks_turned(judge: ColumnRater, human: ColumnRater, rows: Mask) -> bool:
    """Whether the two differ on these rows by more than chance, and agree on most of any others."""
    ours, theirs = or_stop(lambda: judge.verdicts), or_stop(lambda: human.verdicts)
    if isinstance(ours, Stop) or isinstance(theirs, Stop):
        return False
    lead = np.where(ours.codes == theirs.codes, 1, -1) * (ours.given & theirs.given)
    here, elsewhere = lead[rows & (lead != 0)], lead[~rows & (lead != 0)]
    return bool(here.sum() < -Z * np.sqrt(len(here)) and (elsewhere.sum() > 0 or not len(elsewhere)))


def _is_a_flag(own: Profile, judge: ColumnRater) -> bool:
    """A `winner_swapped`, a `swapped` of A and B, and a `swapped` beside an `original` hold picks instead."""
    is_varied = len(set(map(fold, own.column.cells[:_GLANCE])) - {""}) > 2  # spares coding the long texts
    if is_varied or not 0 < own.column.distinct <= 2:
        return False
    is_worded_as_picks = own.kind == "verdicts" and not own.is_yes_or_no
    if own.side and (own.says_verdict or is_worded_as_picks or roles.UNSWAPPED.fits(judge.column.name)):
        return False
    if any(map(roles.SWAPPED.fits, own.values)):
        return True
    # A filter may have left only one order, such as 2 or "B, A".
    is_second = any(slot(word) == 1 for value in own.values for word in words(value)[:1])
    return own.fits(roles.ORDER) and (len(own.values) == 2 or own.is_yes_or_no or is_second)


def _swapped_value(flag: Column) -> str:
    """Yes, unless the name asks the opposite. Else the value that says so, or the later of two: 2, or BA."""
    own = profile(flag)
    if own.is_yes_or_no:
        return max(own.values & (FAILING if own.fits(roles.UNSWAPPED) else PASSING), default="")
    possible = (value for value in own.values if not roles.UNSWAPPED.fits(value))
    return max(possible, key=lambda value: (roles.SWAPPED.fits(value), value), default="")


def _swapped_rows(flag: Column) -> Mask:
    swapped = _swapped_value(flag)
    return np.array([bool(value) and value == swapped for value in values_of(flag).spelled])[flag.coded.codes]


def _where(flag: Column) -> str:
    return f"Where “{flag.name}” is “{values_of(flag).written.get(_swapped_value(flag), 'yes')}”"
