"""The JSON of the views that diagnose a judge. A test holds each class to what its view writes."""

from judge_gap.api.parts import Cells, Count, Division, Estimate, Rate, Rates
from judge_gap.api.record import Record


class ClassRates(Record):
    """The judge as a classifier, with one verdict as the positive class."""

    tpr: Estimate | None
    tnr: Estimate | None
    precision: Estimate | None
    f1: Estimate | None


class Group(Cells):
    """One group of a bias mode, and its gap G."""

    label: str
    n: int
    G: float | None
    usable: bool


class Mode(Record):
    """One way to group the rows, and the spread E of its groups' gaps."""

    mode: str
    column: str
    E: float | None
    typical_E: float | None
    strength: float | None
    finding: str | None
    rule: str
    cuts: list[float | str]
    blank: int
    stray: list[str]
    groups: list[Group]


class Refused(Record):
    """A column with too many values to rank."""

    column: str
    distinct: int


class RefusedSlice(Count):
    """A value of such a column on which the judge often errs."""

    column: str
    value: str
    among: str


class Skipped(Record):
    """A column that is not grouped by."""

    column: str
    reason: str


class GapPart(Cells):
    """The gap on the working rows, or on those held out."""

    n: int
    gap: Estimate | None
    catch_rate: Estimate | None
    false_alarm_rate: Estimate | None


class GapParts(Division):
    """The gap on both parts of a table."""

    working: GapPart
    held_out: GapPart


class Gap(Cells):
    """How far the judge is from the humans: their pass rates J and H, the gap G, and the ranked modes."""

    n: int
    J: float
    H: float
    G: float
    G_interval: list[float]
    left_out: int
    whole_table_gap: Estimate | None
    items: int | None
    design_effect: float
    catch_rate: Estimate | None
    false_alarm_rate: Estimate | None
    labelled_rows_only: bool
    positive_class: dict[str, ClassRates]
    unanswered: int
    with_unanswered: Rates | None
    modes: list[Mode]
    refused: list[Refused]
    refused_slices: list[RefusedSlice]
    skipped: list[Skipped]
    untested: list[str]
    parts: GapParts | None


class Errors(Rate):
    """The disagreements among some rows, by kind."""

    misses: int
    false_alarms: int


class Criterion(Errors):
    """The rows that name one criterion."""

    name: str


class FailedByHuman(Record):
    """A criterion on which humans failed rows."""

    name: str
    misses: int
    cleared: int | None


class Slice(Errors):
    """The rows with one value in one column."""

    column: str
    value: str
    among: str
    lift: float | None
    tail: float | None
    ranked: bool
    separated: bool
    reported: bool


class SlicePair(Rate):
    """The rows with one value in each of two columns."""

    columns: list[str]
    values: list[str]
    among: str
    tails: list[float]


class Advice(Record):
    """What was seen that suggests a change to the rubric."""

    seen: str
    criterion: str | None


class Taxonomy(Record):
    """The criteria and slices that hold the disagreements. m slices and m2 pairs were tested."""

    base_rate: float
    n: int
    misses: int
    false_alarms: int
    unlabelled: int
    criteria: list[Criterion]
    criteria_unlisted: int
    flagged_citing_none: Rate | None
    cleared: list[Criterion]
    failed_by_human: list[FailedByHuman]
    m: int
    slices: list[Slice]
    m2: int
    pairs: list[SlicePair]
    advice: list[Advice]


class Place(Record):
    """The rows of one input that stand behind a row."""

    file: str
    numbers: list[int]
    as_read: bool


class Row(Record):
    """One row, with every cell as text."""

    row: int | None
    places: list[Place]
    outcome: str | None
    review: dict[str, str] | None
    cells: dict[str, str]


class Figures(Record):
    """A judge against the humans on n rows. A figure that the scale lacks is None."""

    n: int
    exact: Estimate | None
    within_one: Estimate | None
    offset: Estimate | None
    spearman: Estimate | None
    exact_without_ties: Estimate | None


class NamedFigures(Figures):
    """The figures of one criterion, or of one judge."""

    name: str


class Label(Record):
    """How well the judge finds one label."""

    label: str
    recall: Estimate | None
    precision: Estimate | None


class Level(Record):
    """The humans' mean score where the judge's lies in a range."""

    judge: list[float]
    n: int
    human: Estimate | None


class Scores(Figures):
    """The judge against the humans on the table's own scale."""

    scale: str
    labels: list[str] | None
    table: list[list[int]] | None
    by_label: list[Label]
    ties: dict[str, Estimate | None] | None
    levels: list[Level]
    criteria: list[NamedFigures]
    judges: list[NamedFigures]
    labelled_rows_only: bool


class System(Record):
    """One system's standing with the judge and with the humans."""

    name: str
    judge: Estimate | None
    human: Estimate | None
    n: int
    labelled: int


class SystemPair(Record):
    """The difference of two systems, to the judge and to the humans."""

    systems: list[str]
    judge: Estimate | None
    human: Estimate | None
    finding: str


class Order(Record):
    """One criterion's, or one judge's, order of the systems against the humans'."""

    name: str
    tau: float | None
    judges_best: list[str]
    humans_best: list[str]
    reversed: list[list[str]]


class Systems(Record):
    """The judge's order of the answering systems against the humans'."""

    measure: dict[str, str]
    systems: list[System]
    best: dict[str, list[str]]
    kendall_tau: float | None
    reversed: list[list[str]]
    findings: dict[str, int]
    pairs: list[SystemPair]
    corrected: bool
    labelled_rows_only: bool
    criteria: list[Order]
    judges: list[Order]


class Citations(Count):
    """The rows that cite a criterion, and the k disagreements among the n that are labelled."""

    rows: int
    misses: int
    false_alarms: int


class RubricCriterion(Record):
    """One criterion of a rubric, and where it stands in the text."""

    name: str
    number: str | None
    rubric: str | None
    span: list[int]
    record: Citations | None


class Finding(Record):
    """A check that fired, on the criteria at these places."""

    check: str
    criteria: list[int]
    words: list[str]
    spans: list[list[int]]
    modes: list[str]


class Aside(Record):
    """A stretch of the text that was not checked."""

    reason: str
    span: list[int]


class Lint(Record):
    """What is wrong with a rubric."""

    checked: int
    criteria: list[RubricCriterion]
    findings: list[Finding]
    set_aside: list[Aside]
    not_in_rubric: list[str]
