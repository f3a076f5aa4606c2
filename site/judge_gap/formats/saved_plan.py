"""A plan as the browser stores it with its first label: the rows that it drew from, and the judge's view."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from calc.arrays import Integers
from calc.data.plan_columns import Plan, PlanRecord, Share
from calc.data.table import BLANK
from calc.memo import remembered
from judge_gap.formats.digest import digest_of_json
from judge_gap.formats.labels import Record, check_version, readable
from judge_gap.formats.row_keys import RowKeys

#: Version 2 has the fields of `content` in the record itself. As one text, a browser copies them far sooner.
VERSION = 3


@dataclass(frozen=True, eq=False)
class SavedPlan:
    """A plan, with the key and the id of each of its rows."""

    plan: Plan
    keys: Sequence[str]
    ids: Sequence[str]
    #: The columns that its draw knew the rows by, where the user named them.
    key_columns: tuple[str, ...]
    #: The name of the input that it was drawn for.
    source: str
    stored_id: str = ""

    @classmethod
    def of(
        cls, plan: Plan, keys: Sequence[str], ids: Sequence[str], key_columns: tuple[str, ...], source: str
    ) -> "SavedPlan":
        """A table's plan, without the rows that it could not draw."""
        rows = np.flatnonzero(plan.stratum != BLANK)
        kept = rows.tolist()
        return cls(
            plan.take(rows),
            [keys[at] for at in kept],
            [readable(ids[at]) for at in kept],
            key_columns,
            source,
        )

    @cached_property
    def id(self) -> str:
        """What its labels call it."""
        return self.stored_id or digest_of_json(self._content)

    def on(self, keys: RowKeys) -> Plan:
        """The plan for the rows with these keys. Those that it does not know have no stratum."""
        return self.plan.take(_places_in(keys, self))

    def under(self, keys: Sequence[str], source: str) -> "SavedPlan":
        """The same plan, with its rows under other keys."""
        return replace(self, keys=keys, source=source, stored_id="")

    def record(self) -> dict[str, Any]:
        """As the browser stores it."""
        return {"version": VERSION, "id": self.id, "source": self.source, "content": self._content}

    @cached_property
    def _content(self) -> str:
        plan, record = self.plan, self.plan.record
        fields = {
            "purpose": record.purpose,
            "seed": record.seed,
            "flagged": [record.flagged.taken, record.flagged.rows, record.flagged.unsure],
            "passed": [record.passed.taken, record.passed.rows, record.passed.unsure],
            "key": list(self.key_columns),
            "rows": list(self.keys),
            "ids": list(self.ids),
            "strata": "".join(map(str, plan.stratum.tolist())),
            "chosen": plan.queue,
            "unsure": np.flatnonzero(plan.unsure).tolist(),
        }
        return json.dumps(fields)


@dataclass(frozen=True, eq=False)
class PlanInStore:
    """A record of the browser's store of plans. It may be large, so it is read only if needed, and once."""

    record: Record

    @property
    def id(self) -> str:
        """What its labels call it."""
        return str(self.record["id"])

    @property
    def source(self) -> str:
        """The name of the input that it was drawn for."""
        return str(self.record["source"])

    @cached_property
    def saved(self) -> SavedPlan:
        """The plan. Raises `Refusal` if a later release stored it."""
        record = self.record
        check_version(record, VERSION, "a plan")
        return _read(record if record["version"] == 2 else {**record, **json.loads(record["content"])})


@remembered
def _places_in(keys: RowKeys, saved: SavedPlan) -> Integers:
    """For each key, its place among the plan's rows, or −1."""
    if keys == saved.keys:
        return np.arange(len(keys))
    place = {key: at for at, key in enumerate(saved.keys)}
    return np.array([place.get(key, -1) for key in keys], np.intp)


def _read(record: Record) -> SavedPlan:
    size = len(record["rows"])
    order: Integers = np.zeros(size, np.intp)
    order[record["chosen"]] = np.arange(1, len(record["chosen"]) + 1)
    unsure = np.zeros(size, bool)
    unsure[record["unsure"]] = True
    flagged, passed = (Share(taken=k, rows=n, unsure=u) for k, n, u in (record["flagged"], record["passed"]))
    drawn = PlanRecord(purpose=record["purpose"], seed=record["seed"], flagged=flagged, passed=passed)
    strata = np.frombuffer(record["strata"].encode(), np.uint8).astype(np.intp) - ord("0")
    plan = Plan(drawn, strata, order, unsure, early=np.zeros(size, bool))
    return SavedPlan(
        plan, record["rows"], record["ids"], tuple(record["key"]), record["source"], record["id"]
    )
