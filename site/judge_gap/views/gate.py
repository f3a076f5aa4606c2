"""The gate: bounds checked on the user's work, in words and as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from calc import gate
from calc.gate import Bound, BoundCheck, Evidence, Ranges
from calc.sampling import unanswered
from calc.stats.intervals import Estimate
from judge_gap.inputs.work import Work
from judge_gap.views.view import Json, estimate_json


@dataclass(frozen=True)
class Gate:
    """The quantities of a view that can be bounded, and what the user's work says of them."""

    ranges: Ranges
    evidence: Callable[[Work], Evidence]

    def bounds(self, at_least: Sequence[str], at_most: Sequence[str]) -> list[Bound]:
        """The bounds in texts such as "catch_rate=0.8". Raises `Refusal` for one that cannot be."""
        return [
            Bound.parse(text, is_minimum=is_minimum, among=self.ranges)
            for texts, is_minimum in ((at_least, True), (at_most, False))
            for text in texts
        ]

    def check(self, work: Work, bounds: Sequence[Bound]) -> list[BoundCheck]:
        """Hold the work against some bounds. Raises a `Stop` if its labels give no estimates to hold."""
        found = self.evidence(work)
        if work.settings.unanswered == "ignore":
            found = Evidence(found.estimates, unfit=found.unfit)
        return list(map(found.check, bounds))


#: The gate of the views that give the five rates of a two-by-two.
RATES = Gate(
    gate.RATES,
    lambda work: gate.of_rates(work.strata, unanswered.tally(work.study) if work.sources else None),
)


def as_json(found: BoundCheck) -> Json:
    """One entry of the key `gate`."""
    return {
        "name": found.bound.quantity,
        "bound": found.bound.limit,
        "side": "at-least" if found.bound.is_minimum else "at-most",
        "met": found.met,
        "estimate": estimate_json(found.estimate),
        "with_unanswered": estimate_json(found.with_unanswered),
    }


def in_words(found: BoundCheck, ignoring: str) -> str:
    """Whether a bound is met, and why. `ignoring` is how the reader would ignore the unanswered rows."""
    bound = found.bound
    wanted = f"{bound.quantity} at {'least' if bound.is_minimum else 'most'} {bound.limit:g}"
    parts = [f"{'met' if found.met else 'not met'}: {wanted}", found.unfit or _interval(found.estimate)]
    if found.unanswered:
        rows = f"{found.unanswered:,} unanswered row{'s' * (found.unanswered > 1)}"
        parts.append(f"with the {rows} counted against the judge {_interval(found.with_unanswered)}")
    if found.met_on_answered_rows and not found.met:
        parts.append(f"{ignoring} would leave them out")
    return "; ".join(parts)


def _interval(estimate: Estimate | None) -> str:
    if estimate is None:
        return "it is undefined"
    value = "" if estimate.value is None else f"it is {estimate.value:.4f} and "
    return f"{value}its 95% interval is {estimate.low:.4f} to {estimate.high:.4f}"
