"""A function for each view of the command. Each runs the code that the command and the page run."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, cleandoc, signature
from typing import Any, TypeVar, Unpack

from judge_gap import calling
from judge_gap.api import options, results
from judge_gap.api.data import Data, FilePath, rubric_in, tables_in
from judge_gap.api.keywords import settings_from, worded_for_python
from judge_gap.api.result import Result
from judge_gap.inputs.work import Work

R = TypeVar("R", bound=Result)
F = TypeVar("F", bound=Callable[..., Result])

_SHARED_HELP = """
`data` is a pandas or polars frame, a list of dicts, a dict of columns or a path. Several are joined, the
judges' first. Raises `judge_gap.Question` where only the caller can tell how to read them, with the keyword
that settles it, and `judge_gap.Refusal` where they cannot be used.

The keywords are the command's options:
"""


def _documented(function: F) -> F:
    """Give `help` and a notebook's completion the view's keywords, from the command's options."""
    own = calling.options_of(function.__name__)
    lines = (
        textwrap.fill(
            f"{name} ({option.placeholder}): {option.help}",
            100,
            initial_indent="  ",
            subsequent_indent="      ",
        )
        for name, option in sorted(own.items(), key=lambda entry: not entry[1].views)
    )
    function.__doc__ = "\n".join([cleandoc(function.__doc__ or ""), _SHARED_HELP, *lines])
    *named, _ = (each.replace(annotation=each.empty) for each in signature(function).parameters.values())
    keywords = (Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in own)
    vars(function)["__signature__"] = signature(function).replace(parameters=[*named, *keywords])
    return function


@_documented
def gap(
    *data: Data, rubric: FilePath | None = None, **keywords: Unpack[options.GapOptions]
) -> results.GapResult:
    """How far apart are judge and humans, and which bias explains it?

    With the judge's `rubric`, as text or a path, it names the rows that the rubric quotes.

    >>> gap(counts=[30, 8, 2, 10]).G
    0.12
    """
    return _run(results.GapResult, "gap", data, keywords, rubric)


@_documented
def taxonomy(*data: Data, **keywords: Unpack[options.Reading]) -> results.TaxonomyResult:
    """Which criteria, slices and phrases hold the disagreements?"""
    return _run(results.TaxonomyResult, "taxonomy", data, keywords)


@_documented
def rows(*data: Data, **keywords: Unpack[options.RowsOptions]) -> results.RowsResult:
    """What does the judge get wrong, row by row? The result's `rows()` gives them as a frame."""
    return _run(results.RowsResult, "rows", data, keywords)


@_documented
def scores(*data: Data, **keywords: Unpack[options.Bounded]) -> results.ScoresResult:
    """Does the judge give the humans' scores, classes or ties? It needs no threshold."""
    return _run(results.ScoresResult, "scores", data, keywords)


@_documented
def systems(*data: Data, **keywords: Unpack[options.Reading]) -> results.SystemsResult:
    """Does the judge rank the answering systems as humans do?"""
    return _run(results.SystemsResult, "systems", data, keywords)


@_documented
def lint(rubric: FilePath, *data: Data, **keywords: Unpack[options.Reading]) -> results.LintResult:
    """What is wrong with a rubric, given as text or a path? With data, each criterion gets its record."""
    return _run(results.LintResult, "lint", data, keywords, rubric)


@_documented
def plan(*data: Data, **keywords: Unpack[options.PlanOptions]) -> results.PlanResult:
    """Which rows should be labelled? Write its `to_csv`, fill in `human`, and give that to any view."""
    return _run(results.PlanResult, "plan", data, keywords)


@_documented
def estimate(*data: Data, **keywords: Unpack[options.EstimateOptions]) -> results.EstimateResult:
    """What do the labels say about the whole table, and about other traffic?"""
    return _run(results.EstimateResult, "estimate", data, keywords)


@_documented
def position(*data: Data, **keywords: Unpack[options.PositionOptions]) -> results.PositionResult:
    """Does the verdict on a pair change when its answers swap places?"""
    return _run(results.PositionResult, "position", data, keywords)


@_documented
def compare(
    *data: Data, rubric: FilePath | None = None, **keywords: Unpack[options.CompareOptions]
) -> results.CompareResult:
    """Did the new judge or prompt help? Give one table with both, or the old, the new and the labels.

    With the new judge's `rubric`, as text or a path, it names the rows that the rubric quotes.
    """
    return _run(results.CompareResult, "compare", data, keywords, rubric)


@_documented
def calibration(*data: Data, **keywords: Unpack[options.Reading]) -> results.CalibrationResult:
    """Is the judge right when it is sure, and what would another threshold do?"""
    return _run(results.CalibrationResult, "calibration", data, keywords)


@_documented
def agreement(*data: Data, **keywords: Unpack[options.AgreementOptions]) -> results.AgreementResult:
    """How well do raters agree beyond chance, and is the judge as good as another person?"""
    return _run(results.AgreementResult, "agreement", data, keywords)


@_documented
def report(
    *data: Data, rubric: FilePath | None = None, **keywords: Unpack[options.ReportOptions]
) -> results.ReportResult:
    """One record of a judge, with every view that applies. A `rubric`, as text or a path, is linted too."""
    return _run(results.ReportResult, "report", data, keywords, rubric)


def _run(
    kind: type[R],
    view: str,
    data: Sequence[Data],
    keywords: Mapping[str, Any],
    rubric: FilePath | None = None,
) -> R:
    own = calling.options_of(view)
    settings = settings_from(keywords, own, view)
    if view != "lint" and bool(data) == bool(settings.counts):
        wanted = "data or counts=[a, b, c, d]" if "counts" in own else "data"
        raise TypeError(f"{view}() takes {wanted}, but got {'both' if data else 'none'}.")
    with worded_for_python():
        given = tables_in(data, settings.encoding)
        text = "" if rubric is None else rubric_in(rubric, settings.encoding)
        return kind(view, Work(tuple(each.source for each in given), settings, text), given)
