"""The rows themselves: which of them a query finds, and what each filter would leave.

Unlike the other views it has no tally, so no link of counts and no report can carry it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from calc.arrays import Integers, Mask
from calc.data.account import SetAside
from calc.data.study import Study
from calc.data.table import Table
from calc.grouping import phrases
from calc.grouping.selectors import Condition, select
from calc.rows import filters
from calc.rows.filters import KINDS, Choice
from calc.rows.places import Places
from calc.rows.review import WRONG, Reviewed
from calc.settings import Pairs, Settings
from calc.stats.counts import Counts

MOST_CRITERIA = 50
_KIND_OF_CELLS = {cells: kind for kind, cells in filters.CELLS_OF.items()}


@dataclass(frozen=True)
class Query:
    """Which rows to list. They meet every part of it."""

    show: str = "disagreements"
    #: Slicings with one of their groups, and columns with a phrase.
    slice: Pairs = ()
    phrase: Pairs = ()
    criterion: str = ""
    search: str = ""
    #: A state that `Reviewed.in_state` takes, and a review's reason.
    review: str = ""
    reason: str = ""
    #: What else a count said of its rows. `{"aside": i}` stands for rows that were set aside.
    selector: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, settings: Settings) -> "Query":
        """The query that the command's options make."""
        show, criterion, search = settings.show or KINDS[0], settings.criterion or "", settings.search or ""
        return cls(show, settings.slice, settings.phrase, criterion, search)

    @classmethod
    def behind(
        cls, study: Study, selector: Mapping[str, Any], conditions: Mapping[str, Condition]
    ) -> "Query":
        """The query for a count's rows. What a filter can say goes into that filter, to be changed there."""
        if "aside" in selector:
            return cls("all", selector=selector)
        rest = dict(selector)
        show = _KIND_OF_CELLS[rest.pop("cells")] if rest.get("cells") in _KIND_OF_CELLS else "all"
        phrase = (tuple(rest.pop("phrase")),) if "phrase" in rest else ()
        group = filters.as_slice(study, rest["group"]) if "group" in rest else ()
        if group:
            del rest["group"]
        listed = study.working & (study.paired if show != "all" else True)
        narrowing = {
            name: own
            for name, own in rest.items()
            if (listed & ~select(study, {name: own}, conditions)).any()
        }
        return cls(show, group, phrase, selector=narrowing)


@dataclass(frozen=True, eq=False)
class Found:
    """The rows of a study that a query finds. `conditions` are those of the view that wrote its selector."""

    reviewed: Reviewed
    query: Query
    conditions: Mapping[str, Condition] = field(default_factory=dict)

    @property
    def study(self) -> Study:
        """The study, with its first labels."""
        return self.reviewed.study

    @cached_property
    def aside(self) -> SetAside | None:
        """The rows that were set aside, if those are asked for. Only the search applies to them."""
        selector = self.query.selector
        return self.study.set_aside[selector["aside"]] if "aside" in selector else None

    @property
    def table(self) -> Table:
        """The table that the rows are in."""
        return self.aside.rows if self.aside else self.study.table

    @cached_property
    def cells(self) -> Integers:
        """The place in the two-by-two of each row of that table, or −1."""
        return np.full(len(self.table), -1) if self.aside else filters.cells_in(self.study)

    @cached_property
    def places(self) -> Places:
        """Where each row of that table stood in its file."""
        return Places(self.study.ledger, self.aside)

    @cached_property
    def rows(self) -> list[int]:
        """The rows that are found, in the table's order. None of them is held out."""
        return list(np.flatnonzero(self._meeting()).tolist())

    @property
    def held_out(self) -> int:
        """How many rows are held out, of any kind. No filter looks at them, so none can be tuned on them."""
        return 0 if self.aside else int((~self.study.working).sum())

    @cached_property
    def kinds(self) -> dict[str, int]:
        """How many rows each kind would leave."""
        rows = self._meeting("show")
        return {kind: int((filters.of_kind(self.study, kind) & rows).sum()) for kind in KINDS}

    @cached_property
    def slices(self) -> dict[str, list[Choice]]:
        """How many rows each group would leave, by slicing."""
        return filters.slice_choices(self.study, self._meeting("slice"))

    @cached_property
    def criteria(self) -> list[Choice]:
        """How many rows each of the commonest criteria would leave."""
        return filters.criterion_choices(self.study, self._meeting("criterion"), MOST_CRITERIA)

    @cached_property
    def states(self) -> dict[str, int]:
        """How many rows each state of review would leave."""
        rows = self._meeting("review")
        return {state: int((self.reviewed.in_state(state) & rows).sum()) for state in ("waiting", *WRONG)}

    @cached_property
    def contrast(self) -> tuple[Counts, Counts] | None:
        """The two-by-two of the rows in the slice and with the text, of any kind, and that of the others.

        None without such a filter, or with one that depends on a verdict.
        """
        query = self.query
        if query.selector or query.criterion or not (query.slice or query.phrase or query.search):
            return None
        inside, working = self._meeting("show", "review", "reason"), self.study.working
        here, elsewhere = (Counts.of(np.where(rows, self.cells, -1)) for rows in (inside, working & ~inside))
        return (here, elsewhere) if here.n and elsewhere.n else None

    def _meeting(self, *but: str) -> Mask:
        rows = np.ones(len(self.table), bool)
        for name, mask in self._masks:
            if name not in but:
                rows &= mask
        return rows

    @cached_property
    def _masks(self) -> list[tuple[str, Mask]]:
        study, query = self.study, self.query
        masks = []
        if query.search:
            verdicts = () if self.aside else study.schema.having("judge", "human")
            unsearched = (*verdicts, *study.schema.having("plan"))
            masks.append(("search", filters.containing(self.table, query.search, unsearched)))
        if self.aside:
            return masks
        if query.criterion:
            masks.append(("criterion", filters.naming(study, query.criterion)))
        if query.review:
            masks.append(("review", self.reviewed.in_state(query.review)))
        if query.reason:
            masks.append(("reason", self.reviewed.with_reason(query.reason)))
        return [
            *masks,
            ("working", study.working),
            ("show", filters.of_kind(study, query.show)),
            ("selector", select(study, query.selector, self.conditions)),
            *(("slice", filters.in_slice(study, *each)) for each in query.slice),
            *(
                ("phrase", phrases.having(study.table.named(at, "phrase"), words))
                for at, words in query.phrase
            ),
        ]


def find(study: Study, query: Query | None = None) -> Found:
    """The rows that a query, or the study's settings, ask for. Raises a question if their kind needs one."""
    query = query or Query.of(study.settings)
    if query.show == "unanswered":
        study.judge, study.human  # noqa: B018
    elif query.show != "all":
        study.paired  # noqa: B018
    return Found(Reviewed(study, {}), query)
