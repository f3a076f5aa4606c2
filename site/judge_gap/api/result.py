"""What every result can do: show itself, give its rows, and be held to bounds."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Unpack, overload

from calc.errors import Refusal
from calc.rows import Found, Query, find
from calc.rows.review import Reviewed
from calc.settings import OPTIONS
from judge_gap.api import data, notebook
from judge_gap.api.data import FilePath, Given
from judge_gap.api.keywords import InPython, settings_from, worded_for_python
from judge_gap.api.options import Filters
from judge_gap.api.parts import Check
from judge_gap.api.record import Record
from judge_gap.inputs.work import Work
from judge_gap.views import gate, load_view, output
from judge_gap.views.answer import for_view
from judge_gap.views.view import Json

Kind = Literal["misses", "false-alarms", "disagreements", "unanswered", "all"]
_FILTERS = {name: option for name, option in OPTIONS.items() if option.views == ("rows",)}


class Result(Record):
    """A view's answer. The keys of its JSON are attributes. It prints as its headline."""

    def __init__(self, view: str, work: Work, given: Sequence[Given]) -> None:
        self._answer = output.answered(view, work)
        self._work, self._given = for_view(view, work), given

    @cached_property
    def _json(self) -> Json:  # type: ignore[override]
        with worded_for_python():
            return dict(json.loads(json.dumps(output.as_json(self._answer), allow_nan=False)))

    @cached_property
    def headline(self) -> str:
        """The sentences that the page opens with, as plain text."""
        return notebook.headline(self._answer)

    def to_markdown(self, *, working: bool = False) -> str:
        """The whole result as Markdown, with the working under each figure if that is asked for."""
        return output.as_text(self._answer, "markdown", working=working)

    def to_html(self) -> str:
        """The whole result as a page that needs no other file."""
        return output.as_text(self._answer, "html")

    def rows(self, show: Kind | None = None, **filters: Unpack[Filters]) -> Any:
        """The rows of one kind, by default the disagreements. Held-out rows are never among them.

        From a frame they are a frame of the same library, and else a list of dicts. They are the caller's
        own rows, with their dtypes and index, unless the table had to be joined or reshaped.
        """
        with worded_for_python():
            return data.rows_of(self._given, self._work.study, self._found(show, filters))

    def require(
        self, *, at_least: Mapping[str, float] | None = None, at_most: Mapping[str, float] | None = None
    ) -> list[Check]:
        """Raise `AssertionError`, with the figures, unless each whole 95% interval keeps its bound.

        Otherwise give the checks, as the command's JSON has them under `gate`.
        """
        __tracebackhide__ = True  # pytest then points at the caller's line
        view = self._answer.name
        if not (chosen := load_view(view).gate):
            raise TypeError(f"The result of {view}() has no estimate that can be bounded.")
        try:
            bounds = chosen.bounds(_as_texts(at_least), _as_texts(at_most))
        except Refusal as refusal:
            raise ValueError(refusal.cause) from None
        if not bounds:
            raise ValueError(f'Give a bound, such as at_least={{"{next(iter(chosen.ranges))}": 0.8}}.')
        with worded_for_python():
            checks = chosen.check(self._work, bounds)
        if not all(check.met for check in checks):
            ignoring = InPython().filled({"unanswered": "ignore"})
            raise AssertionError("\n".join(gate.in_words(check, ignoring) for check in checks))
        return [Check(gate.as_json(check)) for check in checks]

    def __repr__(self) -> str:
        return self.headline

    def _repr_html_(self) -> str:
        return notebook.fragment(self._answer, self.headline)

    def _selectors(self) -> Mapping[str, Json]:
        """Kinds of rows that the view has a meaning of its own for."""
        return {}

    def _found(self, show: str | None, filters: Mapping[str, Any]) -> Sequence[int]:
        """The study's rows of one kind."""
        study, selector = self._work.study, self._selectors().get(show or "disagreements")
        kind = "all" if selector else show and str(show).replace("_", "-")
        asked = settings_from({"show": kind, **filters}, _FILTERS, "rows")
        query = Query.of(self._work.settings.answering(asked.typed()))
        if selector is None:
            return find(study, query).rows
        conditions = load_view(self._answer.name).conditions
        return Found(Reviewed(study, {}), replace(query, selector=selector), conditions).rows


class WithCsv(Result):
    """A result that can be written as CSV."""

    @overload
    def to_csv(self, path: None = None) -> str: ...

    @overload
    def to_csv(self, path: FilePath) -> None: ...

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Write what the command's `--format csv` prints to `path`, or return it if there is no path."""
        text = output.output(self._answer.name, self._work, "csv")
        if path is None:
            return text
        Path(path).expanduser().write_bytes(text.encode())
        return None


def _as_texts(bounds: Mapping[str, float] | None) -> list[str]:
    if not isinstance(bounds, Mapping | None):
        raise TypeError(f"Bounds are a dict of estimates' names and numbers, not {bounds!r}.")
    return [f"{name}={limit}" for name, limit in (bounds or {}).items()]
