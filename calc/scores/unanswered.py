"""The figures if the judge is as wrong as it can be on the labelled rows that it did not rate."""

from dataclasses import replace

import numpy as np

from calc.data.study import Study
from calc.read.rating.scaled import on_own_scale
from calc.scores.figures import Figures


def with_unanswered(study: Study) -> tuple[int, Figures | None]:
    """How many such rows there are, and the figures with each at the end that is far from its label."""
    scaled = on_own_scale(study)
    judge, human, labelled = scaled.judge, scaled.human, scaled.human.read.given
    if not (rows := labelled & ~judge.read.given).any():
        return 0, None
    used = np.concatenate([judge.values, human.values]) if scaled.is_shared else judge.values
    least, most = float(np.nanmin(used)), float(np.nanmax(used))
    middle = (least + most if scaled.is_shared else human.least + human.most) / 2
    worst = np.where(human.values > middle, least, most if most > least else least + 1)
    against = replace(scaled, judge=replace(judge, values=np.where(rows, worst, judge.values)))
    return int(rows.sum()), Figures.of("", against, labelled, study.items)
