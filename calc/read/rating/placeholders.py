"""Verdicts that nobody gave: a 0 written where the judging failed, or a label that no person checked."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from calc.arrays import Integers, Mask
from calc.columns import roles
from calc.columns.names import model_family
from calc.columns.profile import fitting
from calc.data.table import NOTHING, Column, Side, Table
from calc.data.values import values_of
from calc.data.vocabulary import BOOLEANS, FAILING, PASSING, says_it_broke
from calc.errors import Offer, Question
from calc.read.source import rows_of
from calc.settings import Settings


@dataclass(frozen=True)
class _Marker:
    """A kind of column that says of some rows that one side gave no verdict."""

    role: str
    #: The columns that may be one.
    named: roles.Role
    #: Whether a value of such a column says so.
    marks: Callable[[Column, str], bool]
    meaning: str
    #: What the side's cell is read as.
    instead: str
    #: The yeses, or else the noes: those that mark a row in a column that the user chose.
    marking: frozenset[str]


def _broke(column: Column, value: str) -> bool:
    says_something = value not in NOTHING and value not in BOOLEANS & FAILING
    return says_it_broke(value) or (says_something and roles.JUDGING_ERROR.fits(column.name))


def _by_no_person(column: Column, value: str) -> bool:
    if value in BOOLEANS:
        return value in FAILING and roles.WAS_LABELLED.fits(column.name)
    return bool(model_family(value)) or roles.FROM_JUDGE_ALONE.fits(value)


_MARKERS: dict[Side, _Marker] = {
    "judge": _Marker("failure", roles.MAY_SAY_IT_BROKE, _broke, "the judging failed", "error", PASSING),
    "human": _Marker("provenance", roles.MAY_SAY_WHO, _by_no_person, "no person gave the label", "", FAILING),
}


def without_placeholders(column: Column, side: Side, table: Table, settings: Settings) -> Column:
    """A side's column, with no verdict on the rows that the user's chosen column marks."""
    marker = _MARKERS[side]
    if not (name := dict(settings.use).get(marker.role)):
        return column
    marked = _marked(table.named(name, "use"), marker, chosen=True).tolist()
    cells = [marker.instead if void else cell for cell, void in zip(column.cells, marked, strict=True)]
    return replace(column, cells=cells)


def check(side: Side, codes: Integers, table: Table, settings: Settings) -> None:
    """Raises a question if a column marks some of the rows that this side has rated, and not all."""
    marker, given = _MARKERS[side], codes >= 0
    if marker.role in dict(settings.use) or settings.is_of_version_1:
        return
    for column in fitting(table, marker.named):
        marked = codes[_marked(column, marker) & given]
        # What is written where the judging failed is always the same.
        if 0 < len(marked) < given.sum() and (side == "human" or marked.min() == marked.max()):
            offers = (
                Offer("Read them as having no verdict", {"use": {marker.role: column.name}}),
                Offer("Count them as they stand", {"use": {marker.role: ""}}),
            )
            cause = f"“{column.name}” seems to say that {marker.meaning} in {rows_of(len(marked))}."
            raise Question(f"{cause} Do those count?", "use", proposal=offers[0].words, offers=offers)


def _marked(column: Column, marker: _Marker, *, chosen: bool = False) -> Mask:
    """In a column that the user chose, yes and no are taken at their word, whatever its name."""
    spelled = values_of(column).spelled
    marks = [marker.marks(column, value) for value in spelled]
    if chosen and not any(marks):
        marks = [value in BOOLEANS & marker.marking for value in spelled]
    return np.array(marks, bool)[column.coded.codes]
