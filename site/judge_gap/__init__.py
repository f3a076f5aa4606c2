"""How far a language-model judge is from human labels: a function for each view of the command.

    result = judge_gap.gap(frame, judge="grade", human="label")
    result.catch_rate.value
    result.rows("misses")
    result.require(at_least={"catch_rate": 0.8})

The command and the page import this package too, so each name is loaded only when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Question",
    "Refusal",
    "agreement",
    "calibration",
    "compare",
    "estimate",
    "gap",
    "lint",
    "plan",
    "position",
    "report",
    "rows",
    "scores",
    "systems",
    "taxonomy",
]

if TYPE_CHECKING:
    from calc.errors import Question, Refusal
    from judge_gap.api.functions import (
        agreement,
        calibration,
        compare,
        estimate,
        gap,
        lint,
        plan,
        position,
        report,
        rows,
        scores,
        systems,
        taxonomy,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'judge_gap' has no attribute {name!r}")
        return getattr(import_module("calc.errors" if name.istitle() else "judge_gap.api.functions"), name)

    def __dir__():
        return [*__all__, *(name for name in globals() if name.startswith("__"))]
