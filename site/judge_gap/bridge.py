"""What the page's worker calls. Requests and replies are JSON, and a reply's HTML is finished.

The page owns the user's data. The parsed sources here are a cache, which a new worker is sent again.
Whatever the first answer does not need is imported on use.
"""

import gc
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from calc.errors import Refusal, Stop
from calc.progress import Watcher, watch
from calc.read import Source, limits, parse
from calc.settings import Settings
from judge_gap.examples import example
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import PAGE, leaving_folds_empty, render
from judge_gap.serving.request import AnswerWithProposals, Request
from judge_gap.views import load_view, reading
from judge_gap.views.answer import answer
from judge_gap.views.questions import as_asked
from judge_gap.views.view import Json

if TYPE_CHECKING:
    from judge_gap.formats.saved_plan import PlanInStore

#: A browser optimises the interpreter's loops only once they have run for a while.
REHEARSAL_COPIES = {"gap": 40, "taxonomy": 5, "calibration": 20}

_sources: dict[str, Source | Stop] = {}
_labels: dict[str, str] = {}
_plans: dict[str, "PlanInStore"] = {}


def report_to(watcher: Watcher) -> None:
    """From now on, tell the worker how far long work has come."""
    watch(watcher)


def keep_only(ids: str) -> None:
    """Free the tables, labels and plans that the page no longer holds, before another is parsed."""
    wanted = set(json.loads(ids))
    unwanted = _sources.keys() - wanted
    for inputs in (_sources, _labels, _plans):
        for input_id in inputs.keys() - wanted:
            del inputs[input_id]
    if unwanted:
        gc.collect()  # a rendering leaves cycles that hold its table


def add_text(source_id: str, name: str, text: Any) -> None:
    """Parse a pasted table, and hold it, or why it is unreadable, under `source_id`.

    `text` is a string, or a JavaScript array of its UTF-8.
    """
    _add(source_id, lambda: parse(text if isinstance(text, str) else text.to_bytes().decode(), name))


def add_file(source_id: str, name: str, data: Any, size: int, encoding: str = "") -> None:
    """Read a file, and hold it as `add_text` does.

    `data` is a JavaScript array of bytes. It is None for a file that is far too large.
    """

    def read() -> Source:
        limits.check_bytes(size, f"“{name}”")
        from judge_gap.files import load

        return load(name, _InJavaScript(data), encoding or None)

    _add(source_id, read)


def add_stored(input_id: str, store: str, value_json: str) -> None:
    """Hold all the page's "labels", or one of its "plans", for the requests that name `input_id`."""
    if store == "labels":
        _labels[input_id] = value_json
    else:
        from judge_gap.formats.saved_plan import PlanInStore

        _plans[input_id] = PlanInStore(json.loads(value_json))


def decode_file(data: Any) -> str:
    """The reply that holds a file's text, from a JavaScript array of its bytes."""
    from judge_gap.files import decode

    return _reply(lambda: {"text": decode(data.to_bytes())})


def handle(message_json: str) -> str:
    """Run one of the `OPERATIONS`, and give its reply or a refusal."""
    message = json.loads(message_json)
    about = message["about"]
    stored = about.pop("stored", ())
    about.update(("labels", _labels[each]) for each in stored if each in _labels)
    about |= {"plans": tuple(_plans[each] for each in stored if each in _plans)}
    request = Request(**about | {"sources": tuple(_sources[source_id] for source_id in about["sources"])})
    return _reply(lambda: OPERATIONS[message["operation"]](request, **message["details"]))


def show(request: Request, *, can_undo: bool = False, unfolded: list[str] | None = None) -> Json:
    """A view, or the reason why there is none. Given `unfolded`, other closed folds are left empty."""
    link, proposed, stopped = None, None, False
    try:
        link = request.shared
        if link and not link.has_inputs_for(request.view):
            from judge_gap.serving.sharing import render_tally

            body = render_tally(link, request.view)
        else:
            proposed = AnswerWithProposals(request.work())
            with leaving_folds_empty(except_for=unfolded):
                body = proposed.until_answered(request.view).answer.render(PAGE)
    except Stop as stop:
        work = proposed.work if proposed else Work(settings=Settings(encoding=_encoding_in(request)))
        with leaving_folds_empty(except_for=unfolded):
            body, stopped = reading.render_stop(stop, work, PAGE), True
        if request.view == "lint" and request.rubric.strip() and request.sources:
            body += _rubric_alone(request)
    proposals = as_asked(proposed.proposals, proposed.work) if proposed else []
    around = {
        "from_link": request.link is not None,
        "link": link,
        "example": request.sample,
        "offers_undo": stopped and can_undo,
    }
    held = _about_labels(request, proposed.work) if proposed else {"html": ""}
    return held | {
        "html": render("result", PAGE, body=body, proposals=proposals, held=held["html"], **around)
    }


def check(request: Request, typed: Json) -> Json:
    """Why the view would have no answer under the settings `typed`, if it is their fault."""
    fault = _fault(replace(request, settings=typed))
    return {"fault": fault if fault and fault != _fault(request) else None}


def offered_labels(request: Request) -> Json:
    """The stored labels that may be for this table's rows, under its keys, for the page to store."""
    return request.shown_work().held.offer.as_json()


def rows(request: Request, task: str, **details: Any) -> Json:
    """One of `serving.rows.TASKS`, on the table of the view whose count was opened. Without rows, `show`."""
    from judge_gap.serving.rows import serve

    return serve(request, task, **details) or show(replace(request, view="rows"))


def navigation(request: Request, names: list[str]) -> Json:
    """Why the first few of these views have nothing to say, with None for each that has."""
    from judge_gap.serving.navigation import idle_views

    return {"idle": idle_views(request, names)}


def revise(request: Request, how: str, **parameters: Any) -> Json:
    """The settings that one of `revisions.REVISIONS` changes. One that it unsets is None, or else empty."""
    from judge_gap.serving.revisions import REVISIONS

    own = request.parsed_settings()
    before, after = own.typed(), REVISIONS[how](request.shown_work(), own, **parameters).typed()
    unset = {name: "" if name in request.lent else None for name in before}
    return {"changes": {name: value for name, value in (unset | after).items() if value != before.get(name)}}


def download(request: Request, name: str) -> Json:
    """The text of the view's download called `name`."""
    return {"text": load_view(request.view).downloads[name](request.settled_work())}


def action(request: Request, name: str, parameters: Json) -> Json:
    """What the view's action called `name` returns."""
    return {"value": load_view(request.view).actions[name](request.settled_work(), **parameters)}


def share(request: Request, address: str, rows: bool, rubric: bool, named: Sequence[str] = ()) -> Json:
    """A link to the view on the site at `address`, and a description of what it holds."""
    from judge_gap.serving.sharing import share_view

    work = request.settled_work()
    url, contents = share_view(
        request.view, work, address, rows=rows, rubric=rubric, named=named, synthetic=request.example
    )
    return {
        "url": url,
        "html": contents,
        "hasRows": bool(work.sources),
        "hasRubric": bool(work.rubric.strip()),
    }


def log_run(request: Request) -> Json:
    """The tracker's entry for the current table, for the page to store."""
    from judge_gap.views.tracker import new_record

    return new_record(request.settled_work())


def rehearse(request: Request) -> Json:
    """Answer the example for nobody, so that the first real answer finds its code loaded and warm."""
    sample = example(request.view)
    header, _, body = sample.table.partition("\n")
    text = f"{header}\n{body * REHEARSAL_COPIES.get(request.view, 1)}"
    show(Request(request.view, (parse(text),), dict(sample.settings), sample.rubric))
    if not _sources:  # then what is left is code, which the collection before each new table can skip
        gc.collect()
        gc.freeze()
    return {}


def example_inputs(request: Request) -> Json:
    """The table, settings and rubric of the view's example, for the user to edit."""
    return asdict(example(request.view))


OPERATIONS: dict[str, Callable[..., Json]] = {
    each.__name__: each
    for each in (
        show,
        check,
        offered_labels,
        rows,
        navigation,
        revise,
        download,
        action,
        share,
        log_run,
        rehearse,
        example_inputs,
    )
}


def _about_labels(request: Request, work: Work) -> Json:
    if work.labels == "[]" or request.example or not load_view(request.view).reads_table:
        return {"html": ""}
    from judge_gap.serving.held_labels import about_labels

    return about_labels(work)


def _fault(request: Request) -> str | None:
    from judge_gap.inputs.dates import read_date

    try:
        read_date(request.parsed_settings().date)
        request.settled_work()
    except Stop as stop:
        return stop.cause if isinstance(stop, Refusal) else None
    return None


def _rubric_alone(request: Request) -> str:
    """A question about the table is no reason to hold back the rubric's findings."""
    try:
        return answer("lint", Work(rubric=request.rubric)).render(PAGE)
    except Stop:
        return ""


def _encoding_in(request: Request) -> str | None:
    """The one setting that can be why an input is unreadable."""
    return str(request.settings.get("encoding") or "") or None


class _InJavaScript:
    """A JavaScript array of bytes, copied a slice at a time, so that a large file is not in memory twice."""

    def __init__(self, array: Any) -> None:
        self._array, self._size = array, len(array)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self._size)
        return bytes(self._array.subarray(start, stop).to_bytes())


def _add(source_id: str, read: Callable[[], Source]) -> None:
    try:
        _sources[source_id] = read()
    except Stop as stop:
        # A copy, since the original's frames would keep the whole text alive.
        _sources[source_id] = type(stop)(**vars(stop))


def _reply(operation: Callable[[], Json]) -> str:
    try:
        return json.dumps(operation())
    except Stop as stop:
        return json.dumps({"refusal": stop.cause})
