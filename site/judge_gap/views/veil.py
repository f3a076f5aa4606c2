"""Keeping private cells out of whatever travels: a link of counts, and every form of the report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from calc.columns.private import is_private, is_short
from calc.constants import MAX_VALUES
from calc.data.ratings import Verdicts
from calc.data.schema import HUMAN_ROLES, JUDGE_ROLES
from calc.data.study import Study
from calc.data.table import Column, Table
from calc.errors import Unsettled
from calc.grouping.breakdown import Breakdown, numbered, shorten
from calc.memo import remembered
from calc.progress import tracked
from calc.read.rating.choices import SORTING_SETTINGS
from calc.settings import Settings
from calc.stats.counts import Counts
from calc.stats.design import Design
from calc.taxonomy.criteria import CriterionCounts
from judge_gap.inputs.work import Work
from judge_gap.views.questions import cut_quotes

T = TypeVar("T")

HIDDEN = "…"
#: Fields that hold the product's own words, which a cell may happen to equal.
_OWN_WORDS = (
    "mode",
    "rule",
    "unit",
    "measure",
    "among",
    "part",
    "chosen",
    "reason",
    "names",
    "role",
    "kind",
    "judge_measure",
    "human_measure",
    "taken_as",
)
_RATED = (*JUDGE_ROLES, *HUMAN_ROLES, "rater")
_WORDS_IN_A_RATING = 2
#: These are veiled apart, or hold only numbers.
_LEFT_ALONE = (type, Study, Column, Settings, Counts, Design)
#: Columns whose cells may list several criteria.
_LISTS = ("criterion", "cleared", "human-criterion")
#: The settings that list cells, or the raters that reshaping made of cells.
_LISTING_CELLS = (*SORTING_SETTINGS, "flip", "levels", "raters", "human")


def _key(text: str) -> str:
    return "".join(text.casefold().split())


def _cells(column: Column) -> Sequence[str]:
    """Each distinct cell, in the order in which groups are numbered."""
    values = column.coded.values
    return column.categories.values if len(values) <= 3 * MAX_VALUES else values


@remembered
def _places(column: Column) -> dict[str, int]:
    """The first place among `_cells` of each key, whether of a whole cell or of its shortened form."""
    cells, places = _cells(column), dict[str, int]()
    for at, cell in enumerate(tracked("Keeping private cells out", cells, len(cells))):
        places.setdefault(_key(cell), at)
        if (short := shorten(cell.strip())) != cell:
            places.setdefault(_key(short), at)
    return places


@dataclass(frozen=True)
class VeiledWork(Work):
    """Work whose study is given, and not read from its settings, which no longer name its cells."""

    veiled: Study | None = None

    @property
    def study(self) -> Study:
        """The study as it may be described."""
        return self.veiled or super().study


class Veil:
    """Puts "group 1", "group 2" for the cells of private columns, but for the columns that are `named`."""

    def __init__(self, work: Work, named: Iterable[str] = (), rubric: str = "") -> None:
        self._work, self._rubric = work, _key(rubric)
        self._study = study = work.study if work.sources else None
        self._people: dict[str, str] = {}
        self._public: set[str] = set()
        self._used: set[str] = set()
        #: For each private column, the place of each of its cells by its key.
        self._private: dict[str, dict[str, int]] = {}
        self.named = _columns_named(study.table, list(named)) if study else ()
        if study:
            self._sort_names(study)
            # A cell that two columns have is numbered as in the one that is more likely to be grouped by.
            for column in sorted(study.table, key=lambda column: len(column.coded.values)):
                self._sort_cells(study, column)

    @property
    def choices(self) -> list[str]:
        """The columns whose cells were replaced so far, and those that were spared."""
        names = self._study.table.names if self._study else ()
        return [name for name in names if name in self._used or name in self.named]

    def __contains__(self, text: object) -> bool:
        """Whether a text is known to be safe: a name, a category, or a cell of a named column."""
        return isinstance(text, str) and (self._study is None or _key(text) in self._public)

    def over(self, value: T) -> T:
        """A tally, or any tree of dataclasses and collections, with its private texts replaced."""
        return cast(T, self._over(value))

    def sentence(self, text: str) -> str:
        """A sentence without whatever it quotes that is not known to be safe."""
        return cut_quotes(text, self)

    @property
    def unsettled(self) -> tuple[Unsettled, ...]:
        """The work's open questions."""
        return tuple(
            Unsettled(self.sentence(each.asked), self.sentence(each.assumed)) for each in self._work.unsettled
        )

    @cached_property
    def settings(self) -> Settings:
        """The work's settings. They describe the result, and would no longer give it."""
        own = self._work.settings
        changes: dict[str, Any] = {
            name: tuple(map(self._typed, getattr(own, name))) for name in _LISTING_CELLS
        }
        changes["where"] = tuple((self._typed(name), self._typed(value)) for name, value in own.where)
        if own.held_out and "=" in own.held_out:
            changes["held_out"] = self._typed(own.held_out)
        changes["threshold"] = tuple((self._typed(name), at) for name, at in own.threshold)
        return replace(
            own, **changes, **{name: self.over(getattr(own, name)) for name in ("judge", "against")}
        )

    @cached_property
    def work(self) -> Work:
        """The work for a template to describe. Its rows are still there, and nothing may list them."""
        kept = {each.name: getattr(self._work, each.name) for each in fields(Work)}
        changes: dict[str, Any] = {"settings": self.settings, "unsettled": self.unsettled}
        return VeiledWork(**kept | changes, veiled=self._study and self._described(self._study))

    def _described(self, study: Study) -> Study:
        parts = ("schema", "judge_or_stop", "human_or_stop", "judges", "judge_name")
        set_aside = tuple(replace(each, reason=self.sentence(each.reason)) for each in study.ledger.set_aside)
        return replace(
            study,
            **{name: self.over(getattr(study, name)) for name in parts},
            table=Table(column.renamed(self.over(column.name)) for column in study.table),
            raters={self.over(name): rater for name, rater in study.raters.items()},
            ledger=replace(study.ledger, set_aside=set_aside),
            settings=self.settings,
            notes=tuple(map(self.sentence, study.notes)),
        )

    def _sort_names(self, study: Study) -> None:
        sheets = [(name, sheet) for source in self._work.sources for name, sheet in source.sheets.items()]
        names = [
            *study.table.names,
            *study.raters,
            *(study.judge_axis, "", "pass", "fail"),
            *(source.name for source in self._work.sources),
            *(name for title, sheet in sheets for name in (title, *sheet.table.names)),
        ]
        people = dict.fromkeys(_key(name) for name in names if "@" in name and "." in name.partition("@")[2])
        self._people = {key: f"person {at}" for at, key in enumerate(people, 1)}
        self._public |= set(map(_key, names)) - people.keys()

    def _sort_cells(self, study: Study, column: Column) -> None:
        role, is_named = study.schema[column.name].role, column.name in self.named
        is_open = is_named or not (role in (*_RATED, *_LISTS) or is_private(study, column))
        if is_open:
            self._public |= _places(column).keys()
            return
        self._private[column.name] = _places(column)
        if role in (*_RATED, *_LISTS):  # among these a remark may stray, so each cell speaks for itself
            for cell in filter(is_short, _cells(column)):
                if role in _LISTS or len(cell.split()) <= _WORDS_IN_A_RATING:
                    self._public |= {_key(cell), _key(shorten(cell.strip()))}

    def _stand_in(self, key: str) -> tuple[str, str] | None:
        """What stands for a private text, and the column that it is from."""
        if key in self._people:
            return self._people[key], ""
        return next(((numbered(own[key]), name) for name, own in self._private.items() if key in own), None)

    def _text(self, text: str) -> str:
        key = _key(text)
        if key in self._public or not (found := self._stand_in(key)):
            return self.sentence(text) if "“" in text and not self._is_in_rubric(text) else text
        if self._is_in_rubric(text):
            return text
        stand_in, column = found
        self._used.add(column)
        return stand_in

    def _is_in_rubric(self, text: str) -> bool:
        return not is_short(text) and _key(text) in self._rubric

    def _typed(self, entry: str) -> str:
        if entry in self:
            return entry
        name, equals, value = entry.partition("=")
        if equals and (name in self or self._stand_in(_key(name))):
            return f"{self._typed(name)}={self._typed(value)}"
        found = self._stand_in(_key(entry))
        return found[0] if found else HIDDEN

    def _over(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._text(value)
        if type(value) in (tuple, list):
            return type(value)(map(self._over, value))
        if isinstance(value, dict):
            return {self._over(key): self._over(item) for key, item in value.items()}
        if not is_dataclass(value) or isinstance(value, _LEFT_ALONE):
            return value
        texts = {
            each.name: own
            for each in fields(value)
            if each.init and each.name not in _OWN_WORDS and _may_hold_text(own := getattr(value, each.name))
        }
        changes = {name: self._over(own) for name, own in texts.items()} | self._own_changes(value)
        return replace(value, **changes) if changes else value

    def _own_changes(self, value: object) -> dict[str, Any]:
        """For texts that are a part of a cell, or a cell that has no place in its column."""
        if isinstance(value, Breakdown) and value.column not in self.named:
            return {"stray_cells": ()}
        if isinstance(value, CriterionCounts) and not (is_short(value.name) or self._may_cite(value.name)):
            return {"name": numbered(value.index)}
        if isinstance(value, Verdicts):
            return {"ignored": tuple(map(self._typed, value.ignored))}
        return {}

    def _may_cite(self, name: str) -> bool:
        """Whether a long criterion is in the rubric that goes along, or in a column that is named."""
        start = _key(name.partition("…")[0])
        lists = self._study.columns(*_LISTS) if self._study else []
        holders = {each.name for each in lists if any(start in _key(cell) for cell in each.coded.values)}
        self._used |= holders
        return start in self._rubric or not holders.isdisjoint(self.named)


def _may_hold_text(value: object) -> bool:
    return isinstance(value, str | tuple | list | dict) or is_dataclass(value)


def _columns_named(table: Table, names: list[str]) -> tuple[str, ...]:
    """A name may have commas, at which the command has split it."""
    return tuple(column.name for column in table.all_named(",".join(names), "name_groups"))
