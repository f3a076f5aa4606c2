"""The JSON of the views that measure and confirm. A test holds each class to what its view writes."""

from judge_gap.api.parts import Cells, Coefficient, Count, Division, Estimate, Rate, Rates
from judge_gap.api.record import Record


class Share(Record):
    """What a plan takes from the rows of one verdict."""

    taken: int
    rows: int
    unsure: int


class ChosenRow(Record):
    """One row to label: its verdict, why it was chosen, and how many rows it stands for."""

    id: str
    stratum: str
    reason: str
    weight: float | None


class Stratum(Record):
    """Rows of one verdict that had the same chance of a label."""

    flagged: bool
    part: str
    rows: int
    labelled: int
    disagreements: int
    regraded: bool


class GroupRates(Rates):
    """The rates of one group."""

    label: str
    rows: int
    labelled: int


class Estimates(Rates):
    """What the labels say about the whole table."""

    corrected_pass_rate: Estimate | None
    not_corrected: str | None
    labels_chosen: str
    rows_: int
    labelled: int
    strata: list[Stratum]
    by: str | None
    groups: list[GroupRates]
    labels_needed: dict[str, int | None] | None


class OrderAgreement(Rate):
    """How often the judge agrees with the humans in one order of the answers."""

    value: float | None


class Position(Record):
    """How often the verdict stays when the answers swap places, and which slot it leans to."""

    n: int
    consistent: int
    first: int
    second: int
    other: int
    consistency: Estimate | None
    lean: Estimate | None
    p: float
    swapped_names: str
    agreement: dict[str, OrderAgreement] | None


class Changes(Record):
    """Labelled rows, by which of two judges agree with the human."""

    n: int
    both_right: int
    fixed: int
    broken: int
    both_wrong: int
    gain: Estimate | None
    p: float


class PartChanges(Changes):
    """The changes on some rows, and whether they make the second judge better."""

    finding: str


class ComparedParts(Division):
    """The changes on both parts of a table."""

    working: PartChanges
    held_out: PartChanges


class Judge(Cells):
    """One judge against the humans."""

    name: str


class Comparison(PartChanges):
    """Two judges against the same labels."""

    labelled_gain: Estimate
    human_fails: Changes
    human_passes: Changes
    only_first: int
    only_second: int
    first: Judge
    second: Judge
    labelled_rows_only: bool
    parts: ComparedParts | None


class Bin(Count):
    """The rows with a confidence from `low` to `high`, of which k agree with the humans."""

    low: float
    high: float
    confidence: float
    agreement: Estimate | None


class Threshold(Record):
    """The errors and the gap G if scores pass from this one on."""

    threshold: float
    misses: int
    false_alarms: int
    G: float


class Calibration(Record):
    """Whether the judge is right when it is sure, and its errors at each threshold."""

    n: int | None
    bins: list[Bin]
    ece: float | None
    brier: float | None
    finding: str | None
    thresholds: list[Threshold]
    labelled_rows_only: bool


class RaterPair(Record):
    """Two raters, on the rows that both rated."""

    raters: list[str]
    n: int
    percent: Estimate | None
    cohen_kappa: Estimate | None


class Sums(Record):
    """The judge's agreement with a person, against two people's with each other."""

    n: float
    judge_human: Estimate
    human_human: Estimate
    difference: Estimate
    finding: str


class LabelBaseline(Sums):
    """The same, where a person gave one label."""

    label: str


class Baseline(Sums):
    """Whether the judge is as good as another person."""

    by_label: list[LabelBaseline]


class GroupAgreement(Record):
    """Each judge's two-by-two in one group."""

    label: str
    judges: dict[str, Cells]
    baseline: Baseline | None


class Agreement(Record):
    """How well raters agree. A coefficient is None where it does not apply."""

    n: int
    raters: list[str]
    left_out: int
    percent: Estimate
    gwet_ac1: Coefficient
    fleiss_kappa: Coefficient | None
    krippendorff_alpha: Coefficient | None
    cohen_kappa: Coefficient | None
    linear_kappa: Coefficient | None
    quadratic_kappa: Coefficient | None
    ordinal_alpha: Coefficient | None
    interval_alpha: Coefficient | None
    prevalence: dict[str, float]
    pairs: list[RaterPair]
    baseline: Baseline | None
    groups: list[GroupAgreement]
    labelled_rows_only: bool
