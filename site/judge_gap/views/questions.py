"""Questions that a result rests on: adopting what they propose, and saying so wherever the result goes."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace

from calc.columns import roles
from calc.data.vocabulary import is_number
from calc.errors import Question, Stop, Unsettled, or_stop
from calc.read.rating.scales import scale_top
from judge_gap.inputs.work import Work

#: What a setting's value means, where a question has no words of its own for it.
_MEANINGS = {
    "judge": "“{}” is the judge",
    "human": "“{}” holds the human labels",
    "against": "“{}” is the second judge",
    "pass_at": "Scores of {} or more pass",
    "human_pass_at": "The humans' scores of {} or more pass",
    "swapped_names": "It names the same {}",
    "key": "Rows are matched on “{}”",
    "sheet": "The sheet “{}” is read",
}
_QUOTED = re.compile("“([^“”]*)”")


def assumed(question: Question) -> str:
    """A question's proposal, as a sentence without its full stop."""
    proposal = question.proposal or ""
    if any(offer.words == proposal for offer in question.offers):
        return proposal
    if question.setting == "where":
        column, _, value = proposal.partition("=")
        return f"Only the rows whose “{column}” is “{value}” are read"
    return _MEANINGS.get(question.setting, "The answer is “{}”").format(proposal)


def adopt(work: Work, question: Question) -> Work | None:
    """The work with a question's proposal as its setting, or None if there is nothing new to try."""
    if question.proposal is None:
        return None
    settings = work.settings.answering(question.answer(question.proposal).settings)
    if settings == work.settings:
        return None
    return replace(
        work, settings=settings, unsettled=(*work.unsettled, Unsettled(question.cause, assumed(question)))
    )


def as_asked(proposals: Sequence[Question], work: Work) -> list[tuple[Question, str]]:
    """The questions as the page shows them, each with what is assumed meanwhile."""
    return [(question, assumed(question)) for question in _with_one_threshold(proposals, work)]


def _with_one_threshold(proposals: Sequence[Question], work: Work) -> list[Question]:
    """One question will do for a judge and humans on one scale."""
    about_scores = [each for each in proposals if each.setting in ("pass_at", "human_pass_at")]
    if len(about_scores) != 2 or isinstance(study := or_stop(lambda: work.study), Stop):
        return list(proposals)
    first, second = about_scores
    names = (*first.raters, *second.raters)
    scales = [study.raters[name].ratings.scale for name in names]
    is_one_scale = first.proposal == second.proposal and len(set(map(scale_top, scales))) == 1
    # A column that may count faults has a question of its own.
    if not is_one_scale or any(map(roles.FAULT.fits, names)):
        return list(proposals)
    scores = [float(level) for scale in scales for level in scale.levels if is_number(level)]
    cause = (
        f"The judge and the humans both give scores from {min(scores):g} to {max(scores):g}. "
        "What is the lowest score that passes?"
    )
    both = replace(first, cause=cause, raters=names)
    return [both if each is first else each for each in proposals if each is not second]


def cut_quotes(text: str, names: Container[str]) -> str:
    """The same words, cut from the first thing that they quote besides `names` to the last."""
    if "“" in (rest := _QUOTED.sub("", text)) or "”" in rest:  # a cell has quotation marks of its own
        spans = [mark.span() for mark in re.finditer("[“”]", text)]
    else:
        spans = [found.span() for found in _QUOTED.finditer(text) if found[1] not in names]
    return f"{text[: spans[0][0]]}“…”{text[spans[-1][1] :]}" if spans else text
