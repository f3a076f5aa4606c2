"""The keywords of each function, for editors and type checkers. A test holds them to `Settings`."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

#: A column's name, or a cell's value. Any other object counts as its text.
Name = str | int
Value = str | float | bool
Names = Name | Iterable[Name]
#: A mapping gives each column its own.
Values = Value | Iterable[Value] | Mapping[Any, Value | Iterable[Value]]


class Reading(TypedDict, total=False):
    """How a table is read, for every view."""

    judge: Names | None
    human: Names | None
    pass_values: Values | None
    fail_values: Values | None
    ignore_values: Values | None
    pass_at: float | None
    human_pass_at: float | None
    threshold: Mapping[Any, float] | None
    flip: Names | None
    agreed: Name | None
    unlabelled: Literal["agreed", "pass", "fail", "unseen"] | None
    extract: Mapping[Any, Literal["first", "last"]] | None
    higher_wins: Iterable[Name] | None
    rater: Name | None
    value: Name | None
    where: Mapping[Any, Value | Iterable[Value]] | None
    key: Names | Mapping[Any, Name] | None
    pair_by: Literal["key", "order"] | None
    sides: Literal["kept", "swapped"] | None
    repeats: Literal["keep", "drop", "vote"] | None
    item: Names | None
    held_out: int | str | Mapping[Any, Value | Iterable[Value]] | None
    sheet: Names | None
    encoding: str | None
    labels_chosen: Literal["random", "judge-verdict", "human-label", "by-hand"] | None
    use: Mapping[str, Name | None] | None
    treat: Mapping[Any, Literal["numbers", "categories", "skip"]] | None


class Bounded(Reading, total=False):
    """For a view whose estimates can be bounded."""

    unanswered: Literal["ignore"] | None


class GapOptions(Bounded, total=False):
    """For `gap`."""

    counts: Iterable[int] | None


class Filters(TypedDict, total=False):
    """What narrows a list of rows."""

    slice: Mapping[Any, Value] | None
    criterion: str | None
    phrase: Mapping[Any, str] | None
    search: str | None


class RowsOptions(Reading, Filters, total=False):
    """For `rows`."""

    show: Literal["misses", "false-alarms", "disagreements", "unanswered", "all"] | None


class _Sizing(TypedDict, total=False):
    precision: float | None
    guess: Iterable[float] | None


class _Grouped(GapOptions, total=False):
    by: Name | None


class PlanOptions(Reading, _Sizing, total=False):
    """For `plan`."""

    budget: int | None
    seed: int | None
    purpose: Literal["measure", "diagnose"] | None


class EstimateOptions(_Grouped, _Sizing, total=False):
    """For `estimate`."""

    traffic: Iterable[int] | None


class PositionOptions(Reading, total=False):
    """For `position`."""

    swapped: Name | None
    swapped_names: Literal["answer", "slot"] | None


class CompareOptions(Bounded, total=False):
    """For `compare`."""

    against: Name | None


class AgreementOptions(_Grouped, total=False):
    """For `agreement`."""

    raters: Iterable[Name] | None
    levels: Iterable[Value] | None
    bands: str | None


class ReportOptions(
    PlanOptions, EstimateOptions, PositionOptions, CompareOptions, AgreementOptions, total=False
):
    """For `report`."""

    rules: Literal["1", "2"] | None
    page_labels: Literal["use", "ignore"] | None
    name_groups: Names | None
    judge_name: str | None
    judge_version: str | None
    date: datetime.date | str | None
