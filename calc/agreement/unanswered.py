"""Rows that only one side rated. On those that it did not answer, the judge is as wrong as it can be."""

from dataclasses import dataclass, replace

import numpy as np

from calc.agreement.baseline import Baseline
from calc.agreement.measures import Measures, measure
from calc.agreement.panel import Panel
from calc.agreement.raters import choose_raters
from calc.agreement.ratings import Ratings
from calc.arrays import Integers, Mask
from calc.data.ratings import Missing
from calc.data.study import Study
from calc.data.table import BLANK


@dataclass(frozen=True)
class Unanswered:
    """How many rows the judge left unanswered, and the agreement with each counted against it."""

    rows: int
    measures: Measures
    baseline: Baseline | None


def with_unanswered(study: Study) -> Unanswered | None:
    """None if the judge is not among the raters, or rated every row that they did."""
    found = choose_raters(study)
    judge = 0 if found.judges else found.judge
    if judge is None or not (rows := _unanswered(found.compared, judge)).any():
        return None
    compared = _against(found.compared, judge)
    ratings = Ratings.in_items(compared.codes, max(2, len(compared.levels)), study.items)
    baseline = replace(found, everyone=_against(found.everyone, judge)).baseline(study)
    return Unanswered(int(rows.sum()), measure(ratings, compared.places), baseline)


def has_unlabelled(study: Study) -> bool:
    """Whether the judge rated a row on which all the other raters are blank, on a scale of any kind."""
    found = choose_raters(study)
    if found.judges or found.judge is None:
        return bool(found.judges and study.unlabelled.any())
    codes = np.array([study.raters[name].ratings.codes for name in found.compared.names])
    are_blank = np.delete(codes, found.judge, axis=0) == Missing.BLANK
    return bool(((codes[found.judge] >= 0) & are_blank.all(axis=0)).any())


def _unanswered(panel: Panel, judge: int) -> Mask:
    return np.asarray((panel.codes[judge] == BLANK) & (panel.ratings_per_row > 0))


def _against(panel: Panel, judge: int) -> Panel:
    rows, codes = _unanswered(panel, judge), panel.codes.copy()
    codes[judge, rows] = _worst(panel, codes[:, rows])
    return replace(panel, codes=codes)


def _worst(panel: Panel, codes: Integers) -> Integers:
    """For each row, the end of an ordered scale that is far from its ratings, or a level that fewest gave."""
    if (places := panel.places) is not None:
        means = np.nanmean(np.where(codes == BLANK, np.nan, places[codes]), axis=0)
        return np.where(2 * means > places[0] + places[-1], 0, len(places) - 1)
    # The other raters cannot have given all of so many levels.
    levels = range(max(2, min(len(panel.levels), len(codes))))
    return np.asarray(np.argmin([(codes == level).sum(axis=0) for level in levels], axis=0))
