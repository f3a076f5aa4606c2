"""A view as a file of its own: what the command prints, and what the page's downloads hold."""

import json
from dataclasses import asdict, replace

from calc.errors import Refusal
from judge_gap.inputs.work import Work
from judge_gap.rendering.listings import LISTINGS
from judge_gap.rendering.render import DOCUMENT, MARKDOWN, TERMINAL, render
from judge_gap.views import load_view, reading
from judge_gap.views.answer import Answer, answer
from judge_gap.views.view import Json

FORMATS = ("markdown", "json", "html")


def as_json(found: Answer) -> Json:
    """The view's own keys, and how its table was read."""
    own = load_view(found.name).as_json(found.result)
    if found.work.unsettled:
        own["unsettled"] = list(map(asdict, found.work.unsettled))
    if found.study is None:
        return own
    own |= load_view(found.name).rows_json(found.work)
    return own | {"reading": own["reading"] if "reading" in own else reading.as_json(found.study)}


def answered(name: str, work: Work) -> Answer:
    """The answer of the view `name`. Raises a `Refusal` or a `Question` if there is none to give."""
    found = answer(name, work)
    if cause := load_view(name).refusal(found.result):
        raise Refusal(cause)
    return found


def as_text(found: Answer, form: str, *, working: bool = False, names_options: bool = False) -> str:
    """An answer as "markdown", or as "html" that needs no other file. See `Medium` for the keywords."""
    medium = DOCUMENT if form == "html" else MARKDOWN if working else TERMINAL
    body = found.render(replace(medium, names_options=names_options))
    title = LISTINGS[found.name].question
    return str(render("document", DOCUMENT, title=title, body=body) if form == "html" else body)


def output(name: str, work: Work, form: str, *, working: bool = False, more: Json | None = None) -> str:
    """The view `name` in one of `FORMATS`, or as "csv". `more` has further keys for its JSON.

    Raises a `Refusal` or a `Question` if there is none.
    """
    if form == "csv":
        return load_view(name).downloads[f"{name}.csv"](work)
    found = answered(name, work)
    if form == "json":
        return json.dumps(as_json(found) | (more or {}), indent=2, allow_nan=False) + "\n"
    return as_text(
        found, form, working=working, names_options=not work.may_assume
    )  # only the page may assume
