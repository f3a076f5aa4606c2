"""Bounds that a judge must keep. A bound is met only if the whole 95% interval keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from calc.data.selection import Chosen
from calc.errors import Question, Refusal
from calc.sampling import whole_table
from calc.sampling.strata import Strata
from calc.sampling.unanswered import Unanswered
from calc.settings import OPTIONS, number
from calc.stats.intervals import Estimate

Ranges = Mapping[str, tuple[float, float]]
Estimates = Mapping[str, Estimate | None]
RATES = {name: (-1.0 if name == "gap" else 0.0, 1.0) for name in whole_table.QUANTITIES}


@dataclass(frozen=True)
class Bound:
    """A least or a greatest value for one of a view's quantities.

    An impossible one is a `Refusal`.
    """

    quantity: str
    limit: float
    is_minimum: bool
    #: The quantities that can be bounded, each with the least and the greatest value that it takes.
    among: Ranges = field(default_factory=RATES.copy, compare=False, repr=False)

    @classmethod
    def parse(cls, text: str, *, is_minimum: bool, among: Ranges = RATES) -> "Bound":
        """The bound in a text such as "catch_rate=0.8". Raises `Refusal` for any other form."""
        quantity, _, limit = text.partition("=")
        try:
            return cls(quantity.strip().replace("-", "_"), number(limit), is_minimum, among)
        except ValueError:
            raise Refusal(f"A bound is written as {next(iter(among))}=0.8, not “{text}”.") from None

    def __post_init__(self) -> None:
        if self.quantity not in self.among:
            raise Refusal(f"A bound is on {', '.join(self.among)}, not on “{self.quantity}”.")
        least, most = self.among[self.quantity]
        if not least <= self.limit <= most:
            wanted = f"a fraction from {least:g} to {most:g}"
            raise Refusal(f"The bound on {self.quantity} is {wanted}, not {self.limit:g}.")

    def is_kept_by(self, estimate: Estimate | None) -> bool:
        """Whether the whole interval keeps it. An undefined quantity keeps none."""
        if estimate is None:
            return False
        return estimate.low >= self.limit if self.is_minimum else estimate.high <= self.limit


#: Why labels that were chosen in one of these ways cannot meet a bound.
_UNFIT = {
    "by-hand": "labels that were picked by hand can meet no bound",
    "judge-verdict": "labels drawn by judge verdict can meet no bound without the unlabelled rows",
    "human-label": "labels picked by their own verdict can bound only the catch and false-alarm rates",
}


@dataclass(frozen=True)
class BoundCheck:
    """A bound, and the estimates that it is held against."""

    bound: Bound
    estimate: Estimate | None
    #: How many rows the judge left unanswered, and the estimate with each counted against it.
    unanswered: int = 0
    with_unanswered: Estimate | None = None
    #: Why the labels cannot meet this bound, whatever they say.
    unfit: str | None = None

    @property
    def met_on_answered_rows(self) -> bool:
        """Whether the bound would be met if the unanswered rows were ignored."""
        return not self.unfit and self.bound.is_kept_by(self.estimate)

    @property
    def met(self) -> bool:
        """Whether the bound holds both without the unanswered rows and with them."""
        return self.met_on_answered_rows and (
            not self.unanswered or self.bound.is_kept_by(self.with_unanswered)
        )


@dataclass(frozen=True)
class Evidence:
    """What the labels say of each quantity that a view lets one bound."""

    estimates: Estimates
    #: How many labelled rows the judge left unanswered, and the estimates with each counted against it.
    unanswered: int = 0
    with_unanswered: Estimates = field(default_factory=dict)
    #: By quantity, why the labels can meet no bound on it.
    unfit: Mapping[str, str] = field(default_factory=dict)

    def check(self, bound: Bound) -> BoundCheck:
        """Hold a bound against its quantity's estimates."""
        if (name := bound.quantity) in self.unfit:
            return BoundCheck(bound, None, unfit=self.unfit[name])
        return BoundCheck(bound, self.estimates[name], self.unanswered, self.with_unanswered.get(name))

    def unweighed(self, chosen: Chosen, *, is_partial: bool) -> "Evidence":
        """The evidence of plain counts of the labelled rows, which stand for others only if drawn at random.

        Raises `Question` if the table has other rows, and it is not known how these were chosen.
        """
        if is_partial and chosen == "unknown":
            raise _asking_how_chosen()
        if chosen == "random" or not (is_partial or chosen in ("by-hand", "human-label", "judge-verdict")):
            return self
        why = "labels that were not drawn at random can meet no bound on it"
        return Evidence(self.estimates, unfit=dict.fromkeys(self.estimates, why))


def of_rates(strata: Strata, unanswered: Unanswered | None = None) -> Evidence:
    """The evidence on `RATES`, for the whole table.

    Raises `Question` if it is not known how the labels were chosen, and `Refusal` if they give no estimate.
    """
    if strata.must_ask and strata.counts.n:
        raise _asking_how_chosen()
    plain = whole_table.of_every_row(strata.counts) if strata.chosen == "human-label" else None
    if not (estimates := plain or whole_table.estimates(strata)):
        raise Refusal("These labels give no estimate for the whole table, so no bound can be checked.")
    return Evidence(
        estimates.by_name(),
        unanswered.n if unanswered else 0,
        unanswered.estimates(strata).by_name() if unanswered else {},
        {name: _UNFIT[strata.chosen] for name in RATES if not strata.speak_for(name)},
    )


def _asking_how_chosen() -> Question:
    cause = "Only some rows are labelled, so a bound depends on how they were chosen."
    return Question(cause, "labels_chosen", OPTIONS["labels_chosen"].choices)
