"""Which views have something to say about the user's work: one rule for the navigation, report and link."""

from typing import Any

import numpy as np

from calc.data.ratings import Missing
from calc.errors import NoHumanLabels, Question, Refusal, Stop, or_stop, settled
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
    """Why the view has nothing to say. None if it has, or only waits for a choice to be made."""
    stop = or_stop(lambda: _try(name, _with_proposals(work)))
    if isinstance(stop, Question) and not isinstance(stop, NoHumanLabels):
        lacks_a_column = "COL" in OPTIONS[stop.setting].placeholder and not stop.proposal
        return stop.cause if lacks_a_column else None
    return stop.cause if isinstance(stop, Stop) else None


def _try(name: str, work: Work) -> None:
    if name in ("plan", "label"):  # drawing a plan to find out would take too long
        _check_rows_to_label(work)
    else:
        tally_if_it_applies(name, for_view(name, work))


def _check_rows_to_label(work: Work) -> None:
    study = work.study_as_read
    if not study.judge_name:
        settled(study.judge_or_stop)
    human = study.sides.get("human")
    has_blanks = human and np.equal(human.codes, Missing.BLANK).any()
    if not (has_blanks or isinstance(study.human_or_stop, NoHumanLabels)):
        raise Refusal("The table has its labels already.")


def _with_proposals(work: Work) -> Work:
    """The work with those that read its verdicts, as the page adopts them."""
    stop = or_stop(lambda: work.study.paired)
    adopted = adopt(work, stop) if isinstance(stop, Question) else None
    return _with_proposals(adopted) if adopted else work
