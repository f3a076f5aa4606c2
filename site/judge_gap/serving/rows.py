"""What `site/shell/rows.js` asks for. A query comes with each request, so no setting or link holds one."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from calc.errors import NoHumanLabels, Question, Stop
from calc.memo import remembered
from calc.read import Source
from calc.rows import Found, Query
from calc.rows.filters import is_compared
from judge_gap.formats.plan_csv import as_csv
from judge_gap.inputs.reviewing import reviewed
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import MARKDOWN, PAGE, render
from judge_gap.serving.request import AnswerWithProposals, Request
from judge_gap.views import load_view, rows
from judge_gap.views.questions import as_asked
from judge_gap.views.view import Json


def serve(request: Request, task: str, asked: Json, **details: Any) -> Json | None:
    """The reply to one of the `TASKS`. None where the view has a question or a refusal, and no rows.

    `request.view` is the view whose count was opened. `asked` has that count's selector, or a whole query.
    """
    try:
        work = request.work()
        if not work.sources:
            return None
        proposed, stop = _as_shown(work.sources[0], replace(work, reviews="[]"), request.view)
        with_reviews = reviewed(replace(proposed.work, reviews=work.reviews))
    except Stop:
        return None
    if request.view == "rows" and stop and issubclass(stop, Question) and stop is not NoHumanLabels:
        return None
    # The counts under a question or a refusal are not the view's own.
    study, conditions = with_reviews.study, {} if stop else load_view(request.view).conditions
    if "query" in asked:
        pairs = {name: tuple(map(tuple, asked["query"][name])) for name in ("slice", "phrase")}
        query = Query(**asked["query"] | pairs)
    else:
        query = Query.behind(study, asked["selector"], conditions) if "selector" in asked else Query()
    if query.show == "disagreements" and not is_compared(study):
        query = replace(query, show="all")
    found = Found(with_reviews, query, conditions)
    return TASKS[task](Asked(request, proposed, found, asked.get("title", "")), **details)


@remembered
def _as_shown(_: Source, work: Work, view: str) -> tuple[AnswerWithProposals, type[Stop] | None]:
    """How far the view got with its proposals, and what kind of thing stopped it there, if any."""
    proposed = AnswerWithProposals(work)
    try:
        proposed.until_answered(view)
    except Stop as stop:
        return proposed, type(stop)
    return proposed, None


@dataclass(frozen=True)
class Asked:
    """The rows that the page asks about, and the title of the count that led to them."""

    request: Request
    proposed: AnswerWithProposals
    found: Found
    title: str

    @property
    def keys(self) -> Sequence[str]:
        """The rows' keys in the store of reviews. A link's rows are someone else's, and are not reviewed."""
        is_open = self.request.link is None and is_compared(self.found.study)
        return self.proposed.work.row_keys if is_open else ()


def page(asked: Asked) -> Json:
    """The whole view, with its first rows, and the query as it was understood."""
    request, found = asked.request, asked.found
    context = rows.context(found, asked.keys, asked.title, request.view)
    html = render(
        "result",
        PAGE,
        body=render("rows", PAGE, r=found, **context),
        proposals=as_asked(asked.proposed.proposals, asked.proposed.work),
        from_link=request.link is not None,
        link=request.shared,
        example=request.sample,
        offers_undo=False,
    )
    return {"html": html, "query": asdict(found.query)}


def more(asked: Asked, after: int) -> Json:
    """The next rows after the table's row `after`."""
    return {"html": render("rows/batch", PAGE, r=asked.found, **rows.batch(asked.found, asked.keys, after))}


def save(asked: Asked, form: str) -> Json:
    """All the rows that were found, as "csv", as "json", or as "examples" for a prompt."""
    found = asked.found
    if form == "examples":
        return {"text": render("rows/examples", MARKDOWN, r=found, cards=rows.cards(found))}
    if form == "json":
        return {"text": json.dumps(rows.as_json(found), indent=2) + "\n"}
    return {"text": as_csv(rows.as_table(found))}


TASKS: dict[str, Callable[..., Json]] = {task.__name__: task for task in (page, more, save)}
