"""From inputs of any shape to one study, with one judge and a row for each thing that it judged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

from calc.columns import roles
from calc.columns.profile import fitting
from calc.data import keys
from calc.data.formula_guard import unguarded
from calc.data.plan_columns import has_plan
from calc.data.study import Study
from calc.data.table import Column, Table, fold
from calc.data.vocabulary import spelling
from calc.errors import Offer, Question, Refusal
from calc.memo import remembered
from calc.read import limits
from calc.read.combine import joined, parts
from calc.read.combine.parts import FILE, Part
from calc.read.doubts import asking
from calc.read.rating import study_of
from calc.read.rating.rivals import Rival
from calc.read.reshape import (
    criteria,
    derived,
    items,
    orders,
    pairs,
    raters,
    repeats,
    responses,
    runs,
    traces,
)
from calc.read.reshape.filters import MOST_LISTED, filtered
from calc.read.source import Sheet, Source
from calc.settings import Pairs, Settings

_POOL = Offer("They are different responses: count every row", {"repeats": "keep"})


@dataclass(frozen=True)
class JudgeAxis:
    """Where the judges are rows or files: their name in `Settings.where`, all of them, and the one read."""

    name: str
    judges: tuple[str, ...]
    chosen: str


@dataclass
class Reading:
    """The steps from sources to a study. Each is remembered, so a changed setting repeats only its own."""

    sources: Sequence[Source]
    #: As the user gave them.
    typed: Settings
    axis: JudgeAxis | None = None
    alone: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        #: These follow the table: where a step renames a column or uses a setting up, they change to suit.
        self.settings = self.typed

    def study(self) -> Study:
        """Raises the first question or refusal that the table's shape calls for."""
        sheet = self._combined()
        # Such a table was reshaped before it was planned, or put in a link.
        if has_plan(sheet.table) or self.settings.is_of_version_1:
            sheet = filtered(sheet, self.settings.where)
        elif len(sheet.table):
            sheet = self._one_row_each(self._one_judge(sheet))
        if not len(sheet.table):
            raise Refusal(
                f"No row is left to read: {'; '.join(part.reason for part in sheet.ledger.set_aside)}."
            )
        self._change(key=self.settings.key or _identifying(sheet.table, sheet.key))
        self._change(**{name: value for name, value in sheet.implied if not getattr(self.settings, name)})
        study = asking(self._study_of(sheet), sheet.doubt)
        if len(study.sides) == 2:
            limits.check_rows(int((study.judge.given & study.human.given).sum()))
        study = replace(study, parts=self.alone)
        study = self._with_rivals(study, self.axis) if self.axis else study
        self._check_names(study)
        return study

    def _change(self, **changes: Any) -> None:
        if changes:
            self.settings = replace(self.settings, **changes)

    def _study_of(self, sheet: Sheet) -> Study:
        study = study_of(sheet, self.settings, self.axis.chosen if self.axis else "")
        judge, humans = (study.schema.having(side) for side in ("judge", "human"))
        if self.settings.sides == "swapped" and len(judge) == len(humans) == 1:
            return study_of(sheet, replace(self.settings, judge=humans[0], human=judge, sides=None))
        return study

    def _with_rivals(self, study: Study, axis: JudgeAxis) -> Study:
        def shape(name: str) -> Study:
            where = (*_without(self.typed.where, axis.name), (axis.name, name))
            return Reading(self.sources, replace(self.typed, where=where)).study()

        rivals = {
            name: Rival(name, study, partial(shape, name)) for name in axis.judges if name != study.judge_name
        }
        return replace(
            study,
            raters={**study.raters, **rivals},
            judges=axis.judges,
            judge_name=study.judge_name and axis.chosen,
            judge_axis=axis.name,
        )

    def _check_names(self, study: Study) -> None:
        """A choice for a column that is nowhere would otherwise be ignored in silence."""
        formerly = (name for column in study.table for name in column.formerly)
        criteria = (name for column in study.columns("criterion") for name in column.coded.values)
        known = chain(study.raters, formerly, criteria, *self.alone.values())
        named = dict.fromkeys(dict(self.settings.threshold), "threshold") | dict.fromkeys(
            self.settings.flip, "flip"
        )
        folded = set(map(fold, known)) if named else set()
        for name, setting in named.items():
            if fold(name) not in folded:
                purpose = "to flip" if setting == "flip" else "to give a threshold"
                raise Question(f"The table as read has no column or criterion “{name}” {purpose}.", setting)

    def _combined(self) -> Sheet:
        chosen = [_prepared(part) for part in parts.parts_of(self.sources, self.settings.sheet)]
        sheets, self.settings = traces.read(
            [orders.side_by_side(p.sheet, self.settings) for p in chosen], self.settings
        )
        settings, found = (
            self.settings,
            [_part(sheet, p.name) for sheet, p in zip(sheets, chosen, strict=True)],
        )
        found = [_derived(part, settings.extract, settings.higher_wins) for part in found]
        found = list(map(parts.told_apart, found)) if len(found) > 1 else found
        names = [settings.judge, settings.against, *settings.raters, dict(settings.where).get(FILE)]
        named = [part for part in found if any(name and judge_named(name, [part.name]) for name in names)]
        judges, others = parts.by_side(found, named, settings.sides)
        if len(others) > 1 and (whole := parts.as_one(others[0], tuple(others[1:]))):
            others = [whole]
        judge = judges[0] if len(judges) == 1 else self._one_file(judges, has_labels=bool(others))
        if not others:
            return judge.sheet
        sheet, self.settings = joined(judge, others, self.settings)
        return sheet

    def _one_file(self, judges: list[Part], *, has_labels: bool) -> Part:
        if whole := parts.as_one(judges[0], tuple(judges[1:])):
            return whole
        names, table = tuple(part.name for part in judges), judges[0].sheet.table
        is_two_sides = len(judges) == 2 and not has_labels
        offers = (Offer(f"“{names[1]}” holds the humans' labels", {"sides": "kept"}),) if is_two_sides else ()
        chosen = self._choose(FILE, names, table, f"{len(names)} files hold a judge's verdicts.", offers)
        self._change(where=_without(self.settings.where, FILE))
        return judges[names.index(chosen)]

    def _choose(
        self, axis: str, names: tuple[str, ...], table: Table, cause: str, offers: tuple[Offer, ...]
    ) -> str:
        """The judge that the user picked: by its name, by a filter, or as the first of the raters."""
        settings = self.settings
        picked = [value for name, value in settings.where if fold(name) == fold(axis)]
        if settings.judge and settings.judge not in table and judge_named(settings.judge, names):
            picked = [settings.judge]
            self._change(judge=None)
            self.typed = replace(self.typed, judge=None)
        picked = picked or [rater for rater in settings.raters if judge_named(rater, names)][:1]
        if (
            not picked
            and settings.against
            and (second := judge_named(settings.against, names))
            and len(names) == 2
        ):
            picked = [name for name in names if name != second]
        if len(picked) != 1 or not (chosen := judge_named(picked[0], names)):
            choices = tuple(f"{axis}={name}" for name in names)
            raise Question(
                f"{cause} Which one is to be checked?",
                "where",
                choices,
                proposal=None if picked else choices[0],
                offers=offers,
            )
        if picked != [chosen] or (axis, chosen) not in settings.where:
            self._change(where=(*_without(settings.where, axis), (axis, chosen)))
        if settings.against and (second := judge_named(settings.against, names)):
            self._change(against=second)
        self.axis = self.axis or JudgeAxis(axis, names, chosen)
        return chosen

    def _one_judge(self, sheet: Sheet) -> Sheet:
        """Settles which judge and which epoch are read. The judge becomes a filter."""
        table = sheet.table
        self._choose_along(sheet, runs.judge_axes(sheet, self.settings.human))
        # Among the rows that are left, another column may still hold several judges.
        tried: Pairs = ()
        while (where := tuple(pair for pair in self.settings.where if pair[0] in table)) != tried:
            tried = where
            self._choose_along(sheet, runs.judge_axes(filtered(sheet, where), self.settings.human))
        for epoch in fitting(table, roles.EPOCH):
            self._offer(epoch)
            if epoch.name not in dict(self.settings.where):
                sheet = runs.one_epoch(sheet, epoch)
        return sheet

    def _choose_along(self, sheet: Sheet, axes: Sequence[Column]) -> None:
        table = sheet.table
        for axis in axes:
            others = _without(self.settings.where, axis.name)
            kept = filtered(sheet, tuple(pair for pair in others if pair[0] in table))
            names = tuple(kept.table[axis.name].categories.values)
            offers = () if roles.JUDGE_AXIS.fits(axis.name) else (_POOL,)
            is_pooled = offers and self.typed.repeats == "keep" and others == self.settings.where
            if len(names) > 1 and not is_pooled and not (offers and axis.name in self.typed.key):
                cause = f"“{axis.name}” holds {len(names)} judges or runs of the same items."
                self._choose(axis.name, names, table, cause, offers)

    def _one_row_each(self, sheet: Sheet) -> Sheet:
        """Filters, votes, repeats and criteria. A filter on the criterion waits for its column."""
        where = self.settings.where
        late = tuple(
            pair for pair in where if pair[0] not in sheet.table or roles.CRITERION_AXIS.fits(pair[0])
        )
        sheet = filtered(sheet, tuple(pair for pair in where if pair not in late))
        key, judge, human = self.settings.key, self.settings.judge, self.settings.human
        if self.typed.repeats != "keep":
            sheet = raters.one_row_per_response(sheet, key, human)
        sheet = repeats.settle(sheet, self.settings.repeats, key, judge, human)
        self._change(human=sheet.table.heirs("human", human))
        if not (judge or self.settings.higher_wins):
            derived.ask_about_score_pairs(sheet.table)
        stacked = criteria.one_row_per_criterion(sheet, judge, self.settings.human)
        if stacked is not sheet:
            self._change(
                judge=judge if judge in stacked.table else None,
                human=tuple(name for name in self.settings.human if name in stacked.table),
            )
        if several := responses.criterion_column(stacked):
            self._offer(several[0])
        return self._by_response(filtered(stacked, late))

    def _by_response(self, sheet: Sheet) -> Sheet:
        if not (several := responses.criterion_column(sheet)):
            return sheet
        criterion, same = several
        key, humans = self.settings.key, runs.labels_in(sheet.table, self.settings.human)
        may_be_whole = criterion.name not in key and (
            self.typed.repeats != "keep" or sheet.labels_whole_items
        )
        if (
            may_be_whole
            and responses.labels_whole_responses(sheet, same, humans)
            and items.may_merge(sheet, same, key, criterion)
        ):
            sheet = replace(sheet, labels_whole_items=True)
            return responses.one_row_per_response(sheet, criterion, same, self._study_of(sheet).judge)
        return sheet.then(
            sheet.table, "Each item has a row for each criterion.", key=(*same.key, criterion.name)
        )

    def _offer(self, column: Column) -> None:
        if 1 < column.distinct <= MOST_LISTED:
            self.alone[column.name] = tuple(column.categories.values)


def judge_named(typed: str, names: Sequence[str]) -> str | None:
    """A judge by its name in any case. A file's extension may be left off."""
    exact = (name for name in names if name == typed)
    alike = (name for name in names if spelling(name) == spelling(typed))
    stems = (name for name in names if fold(re.sub(r"\.[A-Za-z]+$", "", name)) == fold(typed))
    return next(chain(exact, alike, stems), None)


def _without(where: Pairs, column: str) -> Pairs:
    return tuple(pair for pair in where if fold(pair[0]) != fold(column))


@remembered
def _identifying(table: Table, key: tuple[str, ...]) -> tuple[str, ...]:
    """The key that reshaping found, if it still tells every row apart."""
    kept = [table[name] for name in key if name in table]
    is_unique = kept and keys.count(keys.keys_of(kept, len(table))) == len(table)
    return tuple(column.name for column in kept) if is_unique else ()


@remembered
def _derived(part: Part, extract: Pairs, higher_wins: tuple[str, ...]) -> Part:
    return Part(part.name, derived.higher_wins(derived.extracted(part.sheet, extract), higher_wins))


@remembered
def _part(sheet: Sheet, name: str) -> Part:
    """The same object each time, since what is worked out from it is kept on it."""
    return Part(name, sheet)


@remembered
def _prepared(part: Part) -> Part:
    sheet = part.sheet
    if has_plan(sheet.table):
        return Part(part.name, sheet.then(unguarded(sheet.table)))
    return Part(part.name, pairs.winners_as_slots(sheet))
