"""The one place where results become text: for the build, the worker, the command and the report."""

from collections.abc import Collection, Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, FileSystemLoader, ModuleLoader, StrictUndefined
from markupsafe import Markup

from calc import constants
from calc.settings import OPTIONS
from judge_gap.rendering import buckets, display, markdown
from judge_gap.rendering.axis import Axis
from judge_gap.rendering.listings import LISTINGS

# The browser's bundle holds the templates compiled, and not their sources.
_SOURCES, _COMPILED = (Path(__file__).parents[1] / folder for folder in ("templates", "compiled"))

#: What every template sees. All else that it prints comes from its result or its context.
GLOBALS = {
    "terms": display.terms,
    "Axis": Axis,
    "LISTINGS": LISTINGS,
    "OPTIONS": OPTIONS,
    "Z": constants.Z,
    "MAX_GROUPS": constants.MAX_GROUPS,
    "MAX_VALUES": constants.MAX_VALUES,
    "MIN_GROUP_N": constants.MIN_GROUP_N,
    "MIN_ROWS_FOR_QUARTILES": constants.MIN_ROWS_FOR_QUARTILES,
}


@dataclass(frozen=True)
class Medium:
    """Where a result is shown, which decides its markup and what it includes."""

    blocks: str
    #: Whether counts open their rows and settings have controls.
    interactive: bool = False
    working: bool = True
    #: How many levels lower the headings are, for a view within a report.
    depth: int = 0
    #: Whether its reader has the command at hand, and may be told of an option.
    names_options: bool = True

    @property
    def nested(self) -> "Medium":
        """The medium for a view that stands within this one."""
        return replace(self, interactive=False, depth=self.depth + 1)


PAGE = Medium("html", interactive=True, names_options=False)
DOCUMENT = Medium("html")
MARKDOWN = Medium("markdown")
TERMINAL = Medium("markdown", working=False)


_unfolded: ContextVar[Collection[str] | None] = ContextVar("unfolded", default=None)


@contextmanager
def leaving_folds_empty(*, except_for: Collection[str] | None) -> Iterator[None]:
    """Within this, closed folds are rendered empty, but for those named. None leaves none empty.

    Closed folds are most of a result, so the page shows it without them first.
    """
    token = _unfolded.set(except_for)
    try:
        yield
    finally:
        _unfolded.reset(token)


def render(template: str, medium: Medium, /, **context: Any) -> Markup:
    """The text of `templates/TEMPLATE.j2` for a medium. The keywords are its variables."""
    text = _environment(medium).get_template(f"{template}.j2").render(context)
    return Markup(markdown.tidy(text) if medium.blocks == "markdown" else text)


def render_lazily(template: str, medium: Medium, /, **context: Any) -> Iterator[str]:
    """As `render`, in pieces, each of which is worked out only when it is asked for."""
    return _environment(medium).get_template(f"{template}.j2").generate(context)


def source_environment() -> Environment:
    """What the build compiles templates with."""
    return _bare_environment(FileSystemLoader(_SOURCES))


@cache
def _environment(medium: Medium) -> Environment:
    environment = source_environment() if _SOURCES.is_dir() else _bare_environment(ModuleLoader(_COMPILED))
    environment.globals.update(GLOBALS, medium=medium)
    environment.globals["left_empty"] = lambda key: (keys := _unfolded.get()) is not None and key not in keys
    environment.globals["b"] = environment.get_template(f"blocks/{medium.blocks}.j2").module
    return environment


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own, and Jinja's `ChainMap` is slow to copy for each import."""
        return self.globals


def _bare_environment(loader: BaseLoader) -> Environment:
    environment = _Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update({**display.FILTERS, **markdown.FILTERS})
    environment.filters.update(bucket=buckets.in_words, label_in_words=buckets.label_in_words)
    environment.policies["json.dumps_kwargs"] = {}  # sorting keys would build an encoder for every count
    environment.filters["title_of"] = lambda name: LISTINGS[name].title
    return environment
