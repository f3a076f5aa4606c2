"""Spotting a column that only restates a verdict. Grouped by, it would always rank first."""

import re

import numpy as np

from calc.arrays import Floats, Mask
from calc.columns.names import words
from calc.data.study import Study
from calc.data.table import NOTHING, fold
from calc.grouping.groups import Grouping
from calc.stats.counts import Counts

#: Cells that name a kind of disagreement.
ERROR_WORDS = re.compile(r"\b(fp|fn|miss|false (alarm|positive|negative|pass|fail))\b")


def by_split(values: Floats, study: Study) -> bool:
    """Whether one threshold splits the rows exactly as a verdict, or their agreement, does."""
    rows = study.paired & ~np.isnan(values)
    judge, human, values = study.judge.passed[rows], study.human.passed[rows], values[rows]
    return any(_separates(values, side) for side in (judge, human, judge == human))


def names_the_errors(grouping: Grouping, study: Study) -> bool:
    """Whether it holds values such as TP, FP, FN and TN, each on agreeing rows only or on the others only."""
    if not any(ERROR_WORDS.search(" ".join(words(label))) for label in grouping.labels):
        return False
    groups = Counts.by_group(study.cells, grouping.codes, len(grouping.labels))
    return all(group.disagreement.k in (0, group.n) for group in groups)


def cited_on_failures(grouping: Grouping, study: Study) -> bool:
    """Whether one side's passed rows all say nothing, or all hold one value that its failed rows lack."""
    place = np.array(
        [0 if fold(label) in NOTHING else at for at, label in enumerate(grouping.labels, 1)] + [0]
    )
    silent, *said = Counts.by_group(study.cells, place[grouping.codes], len(place))
    if not any(group.n for group in said):
        return False
    groups = (silent, *said)
    for passes in ([each.a + each.b for each in groups], [each.a + each.c for each in groups]):
        with_passes = [(group, k) for group, k in zip(groups, passes, strict=True) if k]
        if len(with_passes) == 1 and sum(passes) < Counts.total(groups).n:
            ((only, k),) = with_passes
            if k > 1 and (only is silent or k == only.n):
                return True
    return False


def _separates(values: Floats, side: Mask) -> bool:
    inside, outside = values[side], values[~side]
    if not (len(inside) and len(outside)):
        return False
    return bool(inside.max() < outside.min() or outside.max() < inside.min())
