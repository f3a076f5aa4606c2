"""What Scores and Systems find in a table, for a sentence under the gap's answer."""

from functools import cached_property
from typing import Any

import numpy as np

from calc.data.ratings import Missing
from calc.data.study import Study
from calc.errors import Stop, or_stop
from judge_gap.inputs.work import Work
from judge_gap.views import load_view


def has_own_scale(study: Study) -> bool:
    """Whether pass and fail leave out some of what the judge or the humans said."""
    names = (study.judge_name, *study.schema.having("human"))
    return any(
        study.raters[name].ratings.scale.kind != "two values" for name in names if name in study.raters
    )


class Elsewhere:
    """Neither view is loaded unless the table has something for it, and its result is shown."""

    def __init__(self, work: Work) -> None:
        self.work = work

    @cached_property
    def views(self) -> list[str]:
        """Those of the two that the table may have something for, which its reading alone tells."""
        study = self.work.study
        has_ties = any(np.equal(side.codes, Missing.TIE).any() for side in study.sides.values())
        may_apply = {
            "scores": has_ties if study.pairwise else has_own_scale(study),
            "systems": study.schema.having("model"),
        }
        return [name for name, may in may_apply.items() if may]

    @cached_property
    def scores(self) -> Any:
        """The result of Scores. None for pass and fail, or for labels whose plain figures would mislead."""
        found = self._result("scores")
        if not found or found.tally.kind == "verdicts":
            return None
        return None if found.tally.sample and found.tally.sample.by_verdict else found

    @cached_property
    def systems(self) -> Any:
        """The result of Systems, or None."""
        return self._result("systems")

    def _result(self, name: str) -> Any:
        if name not in self.views:
            return None
        view = load_view(name)
        found = or_stop(lambda: view.analyse(view.tally(self.work)))
        return None if isinstance(found, Stop) else found


def context(work: Work) -> dict[str, Elsewhere]:
    """For the gap's template. Typed counts have nothing for either view."""
    return {"elsewhere": Elsewhere(work)} if work.sources else {}
