"""What a view provides. Its template is `templates/NAME.j2`, and its example `examples/NAME.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from calc.data.study import Study
from calc.grouping.selectors import Condition
from calc.settings import Settings
from calc.stats.intervals import Estimate
from judge_gap.inputs.work import Work

if TYPE_CHECKING:
    from judge_gap.views.gate import Gate

Tally = TypeVar("Tally")
Result = TypeVar("Result")
Json = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class View(Generic[Tally, Result]):
    """The functions that take the user's work to one view's result, and what else the view offers."""

    tally: Callable[[Work], Tally]
    analyse: Callable[[Tally], Result]
    as_json: Callable[[Result], Json]
    #: The settings that the view works under, where it reads the inputs in a way of its own.
    settings: Callable[[Work], Settings] = lambda work: work.settings
    #: More for the template from the rows or the rubric, such as a control's choices. A link has none of it.
    context: Callable[[Work, Result], Json] = lambda work, result: {}
    #: More keys for the view's own JSON, from the rows or the rubric. A report's JSON has none of them.
    rows_json: Callable[[Work], Json] = lambda work: {}
    #: The tally as a link of counts carries it: short, and without what may be anyone's words.
    for_link: Callable[[Tally], Tally] = lambda tally: tally
    #: The work as the view describes it, where that must leave something out.
    described: Callable[[Work, Result], Work] = lambda work, result: work
    #: Conditions for this view's selectors, besides `calc.grouping.selectors.CONDITIONS`.
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    #: The estimates that a user may bound, if any.
    gate: "Gate | None" = None
    #: Text to save, by file name. `NAME.csv` is also what the command prints for `--format csv`.
    downloads: Mapping[str, Callable[[Work], str]] = field(default_factory=dict)
    #: What the view's script may ask of Python: each takes the work and keywords, and returns JSON.
    actions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    #: Why a result holds no answer, if so. The page shows it with its controls, and the command refuses.
    refusal: Callable[[Result], str | None] = lambda result: None
    #: False for a view that stands whatever state the table is in.
    reads_table: bool = True
    #: Whether to print how the table was read. It names the judge's column and opens its verdicts.
    shows_reading: bool = True
    #: The study as that line and the account of rows describe it, where the view does not count verdicts.
    as_read: Callable[[Study], Study] = lambda study: study


def estimate_json(estimate: Estimate | None) -> Json | None:
    """An estimate's value and interval, as JSON."""
    return None if estimate is None else {"value": estimate.value, "interval": list(estimate.interval)}
