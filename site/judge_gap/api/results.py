"""Each function's result: its view's JSON, and the keys that need the rows."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Unpack, cast

from calc.plan import plan_of
from judge_gap.api import diagnosis, measurement, parts
from judge_gap.api.options import Filters
from judge_gap.api.record import Record
from judge_gap.api.result import Kind, Result, WithCsv
from judge_gap.views.view import Json


class OfTable(Result):
    """A result that says how its table was read. `reading` is None where there was no table."""

    reading: parts.Reading | None


class WithLeaks(OfTable):
    """Given a rubric, the rows that it quotes. Given a held-out set, the items that are in both parts."""

    quoted_rows: list[int] | None
    items_in_both_parts: list[str] | None


class GapResult(WithLeaks, diagnosis.Gap):
    """The result of `gap`."""


class TaxonomyResult(OfTable, diagnosis.Taxonomy, parts.Phrases):
    """The result of `taxonomy`."""


class RowsResult(OfTable, WithCsv):
    """The result of `rows`."""

    show: str
    n: int
    held_out: int
    rows_: list[diagnosis.Row]


class ScoresResult(OfTable, diagnosis.Scores):
    """The result of `scores`. Its disagreements are the rows whose two ratings are not the same."""

    def _selectors(self) -> Mapping[str, Json]:
        return {"disagreements": {"apart": "at all"}}


class SystemsResult(OfTable, diagnosis.Systems):
    """The result of `systems`."""


class LintResult(OfTable, diagnosis.Lint):
    """The result of `lint`."""


class PlanResult(OfTable, WithCsv):
    """The result of `plan`. Its `rows()` are those to label, in the order in which to label them."""

    budget: int
    seed: int
    purpose: str
    key: list[str]
    flagged: measurement.Share
    passed: measurement.Share
    flagged_at_random: float
    labels_needed: dict[str, int | None]
    rows_: list[measurement.ChosenRow]

    def _found(self, show: str | None, filters: Mapping[str, Any]) -> Sequence[int]:
        return super()._found(show, filters) if show or filters else plan_of(self._work.study).queue


class EstimateResult(OfTable, measurement.Estimates):
    """The result of `estimate`."""


class PositionResult(OfTable, measurement.Position):
    """The result of `position`."""


class CompareResult(WithLeaks, measurement.Comparison):
    """The result of `compare`."""

    def rows(self, show: Kind | Literal["fixed", "broken"] | None = None, **filters: Unpack[Filters]) -> Any:
        """The rows that the second judge "fixed" or has "broken". Any other kind is the first judge's."""
        return super().rows(cast(Kind, show), **filters)

    def _selectors(self) -> Mapping[str, Json]:
        return {kind: {"change": [kind, None]} for kind in ("fixed", "broken")}


class CalibrationResult(OfTable, measurement.Calibration):
    """The result of `calibration`."""


class AgreementResult(OfTable, measurement.Agreement):
    """The result of `agreement`. Its disagreements are the rows on which any two raters differ."""

    def _selectors(self) -> Mapping[str, Json]:
        return {"disagreements": {"rated": "disputed"}}


class Views(Record):
    """Each view in a report. One that did not apply is None."""

    gap: diagnosis.Gap | None
    taxonomy: diagnosis.Taxonomy | None
    scores: diagnosis.Scores | None
    systems: diagnosis.Systems | None
    lint: diagnosis.Lint | None
    estimate: measurement.Estimates | None
    position: measurement.Position | None
    compare: measurement.Comparison | None
    calibration: measurement.Calibration | None
    agreement: measurement.Agreement | None


class Side(Record):
    """How the judge's cells, or the humans', were understood."""

    columns: list[str]
    passing: list[str]
    failing: list[str]
    threshold: float | None


class ReportReading(Record):
    """How a report's table was read."""

    rows: int
    judge: Side | None
    human: Side | None
    notes: list[str]


class ReportResult(Result):
    """The result of `report`. It has phrases only from the columns in `name_groups`."""

    version: int
    judge: dict[str, str | None]
    date: str
    fingerprints: dict[str, str | None]
    labels_chosen: str | None
    settings: dict[str, Any]
    reading: ReportReading | None
    views: Views
    phrases: list[parts.Phrase] | None
    phrase_families: list[parts.PhraseFamily] | None
    phrases_from: str | None
    not_tested: dict[str, str]
    constants: dict[str, float]

    def to_markdown(self, *, working: bool = True) -> str:
        """The whole report as Markdown. As a record, it has its working unless that is declined."""
        return super().to_markdown(working=working)
