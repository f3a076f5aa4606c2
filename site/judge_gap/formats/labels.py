"""A label given in the page, as the browser stores it: one record for each row that a person saw."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from calc.errors import Refusal
from calc.grouping.breakdown import shorten
from calc.sampling.row_ids import SEPARATOR

VERSION = 2
SKIP = "skip"
#: The columns that a label's note and failed criterion go into.
NOTE, CRITERION = "human_note", "human_criterion"

Record = Mapping[str, Any]


@dataclass(frozen=True)
class Label:
    """What a person said of one row."""

    #: The row's key: see `row_keys`.
    row: str
    #: "pass", "fail" or any other level; "skip"; or empty, where there is only a note so far.
    verdict: str
    note: str
    criterion: str
    #: When it was given, in ISO 8601.
    at: str
    #: The row's id, for people to read.
    id: str
    #: The id of the saved plan that it was given for.
    plan: str
    #: Whether it was given on a table that had labels of its own, and so is meant to take their place.
    overrules: bool

    @property
    def is_given(self) -> bool:
        """Whether it is more than a skip or a note."""
        return self.verdict not in (SKIP, "")

    def record(self) -> dict[str, Any]:
        """As the browser stores it."""
        return {"version": VERSION, **{name: getattr(self, name) for name in _FIELDS}}


@dataclass(frozen=True)
class OldLabel:
    """A label of version 1, whose row is known by the fingerprint of every cell of its table."""

    table: str
    #: The settings that drew its plan, as typed.
    settings: Mapping[str, Any]
    #: Its `row` is the key within that fingerprint, and it has no saved plan.
    label: Label


_FIELDS = ("row", "verdict", "note", "criterion", "at", "id", "plan", "overrules")


def read(records: Iterable[Record]) -> tuple[list[Label], list[OldLabel]]:
    """The labels of this version and those of version 1, each oldest first."""
    labels, old = [], []
    for record in sorted(records, key=lambda record: str(record.get("at"))):
        check_version(record, VERSION, "labels")
        if record["version"] == 1:
            label = _label({**record, "plan": "", "overrules": True})
            old.append(OldLabel(record["table"], record["plan"], label))
        else:
            labels.append(_label(record))
    return labels, old


def check_version(record: Record, latest: int, what: str) -> None:
    """Refuse a label or a plan that a later release stored."""
    if record["version"] > latest:
        raise Refusal(
            f"This browser holds {what} of version {record['version']}, and this release reads version "
            f"{latest}. Your labels are untouched: reload to get the newer release."
        )


def readable(row_id: str) -> str:
    """An id may be several columns, and one of them a whole response."""
    return " · ".join(map(shorten, row_id.split(SEPARATOR))) if SEPARATOR in row_id else shorten(row_id)


def _label(record: Record) -> Label:
    return Label(**{name: record[name] for name in _FIELDS})
