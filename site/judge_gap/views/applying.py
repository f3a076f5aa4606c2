"""Which views have something to say about the user's work: one rule for the navigation and the report."""

from typing import Any

import numpy as np

from calc.data.ratings import Missing
from calc.errors import NoHumanLabels, Question, Refusal, Stop, or_stop
from calc.settings import OPTIONS
from judge_gap.inputs.work import Work
from judge_gap.views import load_view
from judge_gap.views.answer import for_view
from judge_gap.views.elsewhere import has_own_scale
from judge_gap.views.questions import adopt


def tally_if_it_applies(name: str, work: Work) -> Any:
    """The view's tally. Raises a `Stop` if it has none, or would only repeat the gap."""
    if name == "lint" and not work.rubric.strip():
        raise Refusal("The link holds no rubric." if work.from_link else "No rubric was given.")
    if name == "scores" and work.sources and not has_own_scale(work.study):
        raise Refusal("The table has only two verdicts, which the gap covers.")
    return load_view(name).tally(work)


def why_idle(name: str, work: Work) -> str | None:
    """Why the view has nothing to say. None if it has, or will once an open question is answered."""
    work, unread = _as_far_as_read(work)
    stop = or_stop(lambda: _try(name, work))
    if isinstance(stop, Question) and not isinstance(stop, NoHumanLabels):
        is_the_tables = unread and stop.cause == unread.cause
        lacks_a_column = "COL" in OPTIONS[stop.setting].placeholder and not (stop.proposal or is_the_tables)
        return stop.cause if lacks_a_column else None
    return stop.cause if isinstance(stop, Stop) else None


def _try(name: str, work: Work) -> None:
    if name in ("plan", "label"):  # drawing a plan to find out would take too long
        _check_rows_to_label(work)
    else:
        tally_if_it_applies(name, for_view(name, work))


def _check_rows_to_label(work: Work) -> None:
    study = work.study_as_read
    human = study.sides.get("human")
    has_blanks = human and np.equal(human.codes, Missing.BLANK).any()
    if not (has_blanks or isinstance(study.human_or_stop, NoHumanLabels)):
        raise Refusal("The table has its labels already.")


def _as_far_as_read(work: Work) -> tuple[Work, Stop | None]:
    """The work with the proposals that read its verdicts, and what stops that reading, if anything."""
    stop = or_stop(lambda: work.study.paired)
    if isinstance(stop, Question) and (adopted := adopt(work, stop)):
        return _as_far_as_read(adopted)
    return work, stop if isinstance(stop, Stop) else None
