"""How a table's labels were chosen, and so which rows each label may speak for."""

from dataclasses import dataclass, field, replace
from typing import Literal, cast

import numpy as np

from calc.arrays import Integers, Mask
from calc.data import plan_columns
from calc.data.plan_columns import HUMAN, Plan
from calc.data.ratings import Missing, Verdicts
from calc.data.table import BLANK, Table
from calc.settings import Settings

#: "plan" is a `measure` plan. The four before "unknown" are the choices of `Settings.labels_chosen`.
Chosen = Literal[
    "plan", "diagnose", "altered-plan", "random", "judge-verdict", "human-label", "by-hand", "unknown"
]
#: "all" is a verdict's rows undivided. "outside" are rows that a plan had no chance to draw.
Part = Literal["all", "unsure", "random", "outside"]
PARTS: tuple[Part, ...] = ("all", "unsure", "random", "outside")
ALL, UNSURE, RANDOM, OUTSIDE = range(len(PARTS))


@dataclass(frozen=True, eq=False)
class Selection:
    """How the labelled rows were chosen, and the part of the table that each row belongs to."""

    chosen: Chosen
    #: Each row's index into `PARTS`. `BLANK` without a judge's verdict, or for a tie or a split vote.
    parts: Integers
    #: The rows whose label enters an estimate. One outside a plan, or ahead of its turn, does not.
    counted: Mask
    regraded: Mask
    #: By verdict, how many rows that a plan drew from, and did not choose, are no longer in the table.
    absent: dict[int, int] = field(default_factory=dict)

    @property
    def from_plan(self) -> bool:
        return self.chosen in ("plan", "diagnose", "altered-plan")

    @property
    def random_part(self) -> Mask:
        """The labelled rows that are a fair sample of their verdict: all of one that is labelled whole."""
        return self.counted & np.not_equal(self.parts, UNSURE)

    @property
    def codes(self) -> Integers:
        """Tells apart the strata of one verdict."""
        return 2 * self.parts + self.regraded


def stated(choice: str | None) -> Chosen:
    """What the user said of the labels, from `Settings.labels_chosen`."""
    return cast(Chosen, choice or "unknown")


def select(table: Table, settings: Settings, judge: Verdicts, human: Verdicts | None) -> Selection:
    """From the plan that the table carries, or else from what the user said."""
    nothing = np.zeros(len(table), bool)
    labelled = judge.given & human.given if human else nothing
    inside = (
        judge.given & (labelled | np.equal(human.codes, Missing.BLANK))
        if human and labelled.any()
        else judge.given
    )
    plain = Selection(stated(settings.labels_chosen), np.where(inside, ALL, BLANK), labelled, nothing)
    # Labels that were in the table before the plan were not chosen by it.
    if not plan_columns.has_plan(table) or (human and HUMAN in table and HUMAN not in human.columns):
        return plain
    plan = plan_columns.from_columns(table)
    if (
        plan is None
        or (absent := _absent_rows(judge, plan := _rejoined(judge, plan), bool(settings.where))) is None
    ):
        return replace(plain, chosen="altered-plan")
    if plan.record.purpose == "diagnose":
        return replace(plain, chosen="diagnose", absent=absent)
    if human:  # a "?" is a row that the labeller passed over, and it stays among those to estimate
        inside = judge.given & ~np.isin(human.codes, (Missing.TIE, Missing.SPLIT_VOTE))
    if not absent and np.array_equal(labelled, inside):
        return replace(plain, chosen="plan")
    parts = np.select([~inside, plan.stratum == BLANK, plan.unsure], [BLANK, OUTSIDE, UNSURE], RANDOM)
    for verdict, share in plan.record.shares.items():
        if share.taken == share.rows:
            parts[inside & (plan.stratum == verdict)] = ALL
    counted = labelled & plan.chosen & (~plan.early | plan.reached(labelled))
    return Selection("plan", parts, counted, _regraded(judge, plan), absent)


def _regraded(judge: Verdicts, plan: Plan) -> Mask:
    return judge.given & np.not_equal(plan.stratum, BLANK) & np.not_equal(plan.stratum, judge.codes)


def _rejoined(judge: Verdicts, plan: Plan) -> Plan:
    """A file of some rows alone, joined to the judge's, leaves the other rows without a stratum."""
    if (judge.given & (plan.stratum == BLANK)).any() and not _regraded(judge, plan).any():
        stratum = np.where(judge.given, judge.codes, plan.stratum)
        if all((stratum == verdict).sum() == share.rows for verdict, share in plan.record.shares.items()):
            return replace(plan, stratum=stratum)
    return plan


def _absent_rows(judge: Verdicts, plan: Plan, is_filtered: bool) -> dict[int, int] | None:
    """None if the rows that are left cannot be tied to the table that the plan was drawn from."""
    shares = plan.record.shares
    absent = {verdict: share.rows - int((plan.stratum == verdict).sum()) for verdict, share in shares.items()}
    lost = [share.taken - int((plan.chosen & (plan.stratum == v)).sum()) for v, share in shares.items()]
    if min(*absent.values(), *lost) < 0:
        return None
    if not any(absent.values()):
        return None if any(lost) else {}
    has_others = (~plan.chosen & (plan.stratum != BLANK)).any() or plan.record.taken == plan.record.rows
    if is_filtered and has_others:
        return {}  # A filter knows nothing of the draw, so what it keeps is a group like any other.
    return None if any(lost) or _regraded(judge, plan).any() else absent
