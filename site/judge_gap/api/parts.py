"""The objects within the views' JSON. A test holds each to what its view writes."""

from judge_gap.api.record import Record


class Estimate(Record):
    """A value with its 95% interval. The value is None where only the interval can be given."""

    value: float | None
    interval: list[float]


class Coefficient(Estimate):
    """A coefficient of agreement, with its standard error."""

    se: float | None


class Check(Record):
    """A bound, whether it is met, and the estimates that it was held against."""

    name: str
    bound: float
    side: str
    met: bool
    estimate: Estimate | None
    with_unanswered: Estimate | None


class Cells(Record):
    """A two-by-two: both pass, misses, false alarms, both fail."""

    a: int
    b: int
    c: int
    d: int


class Count(Record):
    """k rows of n."""

    k: int
    n: int


class Rate(Count):
    """k rows of n, with the interval of their share."""

    interval: list[float] | None


class Rates(Record):
    """The five rates of a judge against the humans."""

    catch_rate: Estimate | None
    false_alarm_rate: Estimate | None
    disagreement: Estimate | None
    gap: Estimate | None
    human_pass_rate: Estimate | None


class Account(Record):
    """What became of the rows read. The other three add up to them."""

    read: int
    counted: int
    merged: int
    left_out: int


class LeftOut(Record):
    """The rows that one reason keeps from being counted."""

    reason: str
    rows: int


class ColumnRole(Record):
    """What a column was taken for, and why."""

    name: str
    role: str
    reason: str


class Reading(Record):
    """How the table was read."""

    rows: Account
    reasons: list[LeftOut]
    columns: list[ColumnRole]
    item: list[str]
    notes: list[str]


class Division(Record):
    """How a table was divided into a working part and a held-out one."""

    percent: int | None
    column: str | None
    values: list[str]
    items_in_both: int


class Phrase(Rate):
    """Words that go with one kind of error: k of the n rows that have them."""

    column: str
    kind: str
    phrase: str
    elsewhere: Count
    tail: float
    tail_within_length: float | None
    design_effect: float


class PhraseFamily(Count):
    """One column and one kind of error, in which m phrases were tested."""

    column: str
    kind: str
    m: int


class Phrases(Record):
    """The search of a table's text."""

    phrases: list[Phrase]
    phrase_families: list[PhraseFamily]
    phrases_from: str
