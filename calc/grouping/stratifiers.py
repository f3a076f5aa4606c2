"""Deciding what to group a study's rows by: a column for each bias mode, then every other usable one."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from calc.arrays import Floats, Mask
from calc.constants import MAX_GROUPS, MAX_VALUES
from calc.data.schema import GROUPED_ROLES
from calc.data.study import Study
from calc.data.table import BLANK, Column
from calc.errors import Question
from calc.grouping import restating
from calc.grouping.amounts import Amounts, as_numbers, read_amounts
from calc.grouping.groups import Grouping, by_category, by_size, without_spaces
from calc.grouping.judges_words import judges_own
from calc.grouping.modes import MODES, SLICE, Mode
from calc.grouping.signals import SIGNALS, Signal, longer_answer
from calc.memo import remembered
from calc.progress import report

Reason = Literal[
    "too-many", "verdict", "same-split", "on-failures", "id", "text", "blank", "plan", "user", "judging"
]
REASONS: dict[Reason, str] = {
    "too-many": f"refused, with more than {MAX_GROUPS} distinct values",
    "verdict": "restates a verdict, going by its name",
    "same-split": "splits the rows exactly as a verdict, or their agreement, does",
    "on-failures": "says something only on failed rows, which restates a verdict",
    "id": "identifies rows",
    "text": "text to read, not a grouping",
    "blank": "blank on every row that counts",
    "plan": "belongs to the label plan",
    "user": "skipped by a setting",
    "judging": "produced by the judge's own call, so it follows the verdict",
}
#: Why a column with one of these roles is not grouped by. With any other, it restates a verdict.
_REASON_OF: dict[str, Reason] = {
    "id": "id",
    "response": "text",
    "text": "text",
    "rationale": "text",
    "note": "text",
    "judging": "judging",
    "plan": "plan",
    "skip": "user",
}
#: With many values, a column with one of these roles holds texts, which make no slices.
_TEXT_ROLES = ("prompt", "context", "reference")
#: Spaces alone do not bring a column of more values down to `MAX_VALUES`.
_MOST_SPELLINGS = 3 * MAX_VALUES


@dataclass(frozen=True, eq=False)
class Stratifier:
    mode: str
    column: str
    grouping: Grouping
    #: What was measured in the column, if its cells are not grouped as they stand.
    measure: str = ""
    #: The distinct cells that count as blank in a column of numbers.
    strays: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return display_name(self.column, self.measure)


def display_name(column: str, measure: str) -> str:
    """Distinct within a study, although several modes may read the response."""
    return f"{column} ({measure})" if measure else column


@dataclass(frozen=True)
class Skipped:
    """A column that is not grouped by, and why."""

    column: str
    reason: Reason
    distinct: int = 0


@dataclass(frozen=True, eq=False)
class Stratifiers:
    """The ways in which some rows can be grouped, and the columns that the ranking leaves out."""

    usable: tuple[Stratifier, ...]  # in the order of the mode list
    skipped: tuple[Skipped, ...]  # in table order
    #: Refused by the ranking, but with no more than `MAX_VALUES` values.
    wide: tuple[Stratifier, ...] = ()

    @property
    def every(self) -> tuple[Stratifier, ...]:
        """Those that the ranking takes, then the wide ones."""
        return self.usable + self.wide

    def named(self, name: str) -> Stratifier:
        """The one with this name, or a question that lists them."""
        for stratifier in self.every:
            if stratifier.name == name:
                return stratifier
        raise Question(f"The rows cannot be grouped by “{name}”.", "by", tuple(s.name for s in self.every))


@remembered
def stratify(study: Study) -> Stratifiers:
    """Group the rows that have both verdicts, in every way that the table allows."""
    return group_rows(study, study.paired)


@remembered
def stratify_judged(study: Study) -> Stratifiers:
    """Group every row that the labels may speak for, labelled or not."""
    rows = study.selection.parts != BLANK
    return stratify(study) if np.array_equal(rows, study.paired) else group_rows(study, rows)


def group_rows(study: Study, rows: Mask) -> Stratifiers:
    """Group these rows by each mode's column or signal, and then by every other column that can be."""
    report("Grouping the rows")
    search = _Search(study, rows)
    usable = [found for mode in MODES if mode is not SLICE and (found := search.for_mode(mode))]
    usable += [found for column in study.table if (found := search.by_column(SLICE, column))]
    skipped = [search.skipped[name] for name in study.table.names if name in search.skipped]
    return Stratifiers(tuple(usable), tuple(skipped), tuple(search.wide))


class _Search:
    """Groups by each column at most once, and keeps the reason for those that cannot be grouped by."""

    def __init__(self, study: Study, rows: Mask) -> None:
        self.study, self.rows = study, rows
        self.used = set(study.schema.having("judge", "human"))
        self.wide: list[Stratifier] = []
        self.is_of_version_1 = study.settings.is_of_version_1
        grouped = (*GROUPED_ROLES, *["judging"] * self.is_of_version_1)
        ungrouped = (
            (name, own.role) for name, own in study.schema.assigned.items() if own.role not in grouped
        )
        self.skipped = {
            name: Skipped(name, _REASON_OF.get(role, "verdict"))
            for name, role in ungrouped
            if name not in self.used
        } | {name: Skipped(name, "judging") for name in judges_own(study)}

    def for_mode(self, mode: Mode) -> Stratifier | None:
        study = self.study
        may_measure = mode.name not in dict(study.settings.use)
        if (
            may_measure
            and mode.name == "verbosity"
            and study.pairwise
            and (signal := longer_answer(study, self.rows))
        ):
            self.used.update(signal.columns)
            return _from_signal(mode, signal)
        columns = study.columns(mode.name, *(mode.otherwise if may_measure else ()))
        if self.is_of_version_1 and may_measure:  # `tokens` was then a length
            columns += [c for c in study.columns("judging") if mode.name in study.schema[c.name].runners_up]
        for column in columns:
            if found := self.by_column(mode, column):
                return found
        return (
            _from_signal(mode, SIGNALS[mode.name](study, self.rows))
            if may_measure and mode.name in SIGNALS
            else None
        )

    def by_column(self, mode: Mode, column: Column) -> Stratifier | None:
        if column.name in self.used or column.name in self.skipped:
            return None
        found = self._examine(mode, column)
        if isinstance(found, Skipped):
            self.skipped[column.name] = found
            return None
        self.used.add(column.name)
        return found

    def _examine(self, mode: Mode, column: Column) -> Stratifier | Skipped:
        name, seen = column.name, self._seen(column)
        if amounts := self._amounts(mode, column, seen):
            grouping = _buckets(amounts, self.rows)
            found = Stratifier(mode.name, name, grouping, amounts.measure, amounts.strays)
            return self._fault(mode, column, grouping, amounts.values) or found
        if seen.distinct > (MAX_GROUPS if self.is_of_version_1 else _MOST_SPELLINGS):
            return Skipped(name, "too-many", seen.distinct)
        grouping = by_category(column, self.rows)
        grouping = grouping if self.is_of_version_1 else without_spaces(grouping)
        # In a short table, such a column's "group names" would be its rows, and would go into a link.
        is_id = mode is SLICE and seen.distinct == len(column.cells)
        if (distinct := len(grouping.labels)) <= MAX_GROUPS:
            fault = Skipped(name, "id") if is_id else self._fault(mode, column, grouping)
            return fault or Stratifier(mode.name, name, grouping)
        schema = self.study.schema
        is_text = schema[name].role in _TEXT_ROLES or name in schema.item
        if distinct <= MAX_VALUES and not (is_id or is_text or self._fault(mode, column, grouping)):
            self.wide.append(Stratifier(mode.name, name, grouping))
        return Skipped(name, "too-many", distinct)

    def _fault(
        self, mode: Mode, column: Column, grouping: Grouping, amounts: Floats | None = None
    ) -> Skipped | None:
        if not grouping.labels:
            return Skipped(column.name, "blank")
        reason = None if mode.may_match_verdict else self._restates(grouping, column, amounts)
        return reason and Skipped(column.name, reason)

    def _seen(self, column: Column) -> Column:
        """The column's values on the rows that are grouped, each once. Other rows have no say."""
        present = column.coded.values if self.rows.all() else column.values_at(self.rows)
        return column if len(present) == len(column.coded.values) else Column(column.name, present)

    def _amounts(self, mode: Mode, column: Column, seen: Column) -> Amounts | None:
        """What to cut into buckets, or None for categories."""
        holds = self.study.schema[column.name].holds
        if holds == "codes":
            return None
        found = None if seen.numbers is not None or self.is_of_version_1 else read_amounts(column, self.rows)
        if found is None and seen.numbers is None and holds == "either":
            return None
        if mode.name == "confidence" and (confidence := self.study.confidence) and confidence.folded:
            return Amounts(confidence.values, measure="max(p, 1 − p)", strays=found.strays if found else ())
        return found or as_numbers(column)

    def _restates(self, grouping: Grouping, column: Column, amounts: Floats | None) -> Reason | None:
        if len(self.study.sides) < 2 or not self.study.has_labels:
            return None
        if amounts is None and len(grouping.labels) == 2:
            amounts = np.where(grouping.codes == BLANK, np.nan, grouping.codes)
        if amounts is None and column.name not in self.study.schema.ids:
            amounts = column.numbers  # a score may have been taken for a code
        if amounts is not None and restating.by_split(amounts, self.study):
            return "same-split"
        if restating.names_the_errors(grouping, self.study):
            return "same-split"
        return "on-failures" if restating.cited_on_failures(grouping, self.study) else None


@remembered
def _buckets(amounts: Amounts, rows: Mask) -> Grouping:
    """Most changes of a setting leave the rows that count as they were, and so their groups."""
    return by_size(amounts.values, rows, amounts.unit)


def _from_signal(mode: Mode, signal: Signal | None) -> Stratifier | None:
    if signal is None:
        return None
    return Stratifier(mode.name, " and ".join(signal.columns), signal.grouping, signal.measure)
