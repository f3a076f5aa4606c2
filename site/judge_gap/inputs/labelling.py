"""Labels given in the page. They enter a study as the columns that a filled plan CSV would have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from calc.arrays import Integers, Mask
from calc.columns.resolver import Resolution
from calc.data.plan_columns import HUMAN, VERDICT_NAMES, Plan, has_plan
from calc.data.ratings import FAIL, PASS, Missing, Verdicts
from calc.data.study import Study
from calc.data.table import BLANK, Column, Table, fold
from calc.memo import remembered
from calc.plan import carried, drawn, ids_of, is_asked_for, plan_of
from calc.plan.answers import own_levels
from calc.read.rating.raters import ColumnRater
from calc.sampling.row_ids import row_ids
from calc.settings import Settings
from judge_gap.formats.labels import CRITERION, NOTE, SKIP, Label, readable
from judge_gap.formats.plan_csv import with_plan
from judge_gap.formats.saved_plan import SavedPlan
from judge_gap.inputs.held import Held

_CODES = {name: code for code, name in VERDICT_NAMES.items()}
TIE = "tie"


@dataclass(frozen=True, eq=False)
class Labelling:
    """A table, the labels that the page holds for its rows, and the plan that they were given for."""

    held: Held

    @cached_property
    def labels(self) -> Mapping[int, Label]:
        """By the index of their row. One that a returned plan has corrected is left out."""
        from_csv = self._from_plan_csv
        return {
            row: label
            for row, label in self.held.attached.items()
            if label.overrules or from_csv[row] < 0 or from_csv[row] == self._codes.get(label.verdict)
        }

    @cached_property
    def levels(self) -> Mapping[str, int]:
        """The table's own scale, with each level's verdict. Labels begun as pass and fail go on so."""
        return (
            {} if any(label.verdict in _CODES for label in self.held.attached.values()) else self._own_levels
        )

    @cached_property
    def _own_levels(self) -> Mapping[str, int]:
        return own_levels(self.held.study) if "judge" in self.held.study.sides else {}

    @cached_property
    def _codes(self) -> Mapping[str, int]:
        return {TIE: Missing.TIE, **_CODES, **self._own_levels}

    @cached_property
    def study(self) -> Study:
        """The table as read. Its rows are known as they were for its plan, unless the user says otherwise."""
        study = self.held.study
        key = self._fixed[0].key_columns if self._fixed else ()
        if study.settings.key or not key or not all(map(study.table.knows, key)):
            return study
        return replace(study, settings=replace(study.settings, key=key))

    @property
    def plan(self) -> Plan:
        """The plan whose rows are being labelled."""
        return self._plan[0]

    @cached_property
    def saved_plan(self) -> SavedPlan:
        """That plan as the next label fixes it, if none has."""
        study, name = self.study, self.held.sources[0].name
        return self._plan[1] or SavedPlan.of(
            self.plan, self.held.keys, ids_of(study).ids, study.settings.key, name
        )

    @property
    def outside(self) -> int:
        """How many of the judged rows were not there when the plan was fixed."""
        return self._outside(self.plan)

    @property
    def yields_to_own(self) -> bool:
        """Whether the table brings other labels, which nobody has chosen to set aside."""
        has_own = len(self.held.study.sides) == 2 and self.held.study.has_labels and not self._is_plan_csv
        return has_own and not any(label.overrules for label in self.labels.values())

    @cached_property
    def _fixed(self) -> list[SavedPlan]:
        return self.held.plans_of(list(self.held.attached.values()))

    @cached_property
    def _plan(self) -> tuple[Plan, SavedPlan | None]:
        """The table's own plan, else the latest that a label fixed, unless the settings ask for another."""
        study, settings = self.study, self.study.settings
        if carried(study) or not self._fixed:
            return plan_of(study), None
        for saved in self._fixed:
            plan = saved.on(self.held.keys)
            if is_asked_for(plan.record, settings, plan.record.rows + self._outside(plan)):
                return plan.recounted(), saved
        last = self._fixed[0].on(self.held.keys)
        record, verdicts = last.record, study.judge.codes
        if settings.seed in (None, record.seed):  # the same draw goes on, within the strata that it had
            verdicts = np.where(last.stratum == BLANK, verdicts, last.stratum)
        were = {"budget": record.taken, "seed": record.seed, "purpose": record.purpose}
        unset: dict[str, Any] = {name: was for name, was in were.items() if getattr(settings, name) is None}
        return drawn(replace(study, settings=replace(settings, **unset)), row_ids(study).ids, verdicts), None

    def _outside(self, plan: Plan) -> int:
        return int((self.study.judge.given & np.equal(plan.stratum, BLANK)).sum())

    @cached_property
    def verdicts(self) -> Integers:
        """Each row's human verdict: the one given in the page, else the one in the plan's CSV."""
        codes = self._from_plan_csv.copy()
        for row, label in self.labels.items():
            if label.is_given:
                codes[row] = self._codes.get(label.verdict, Missing.NO_VERDICT)
        return codes

    @cached_property
    def skipped(self) -> Mask:
        """The rows that the labeller passed over, and that have no verdict."""
        skipped = np.zeros(len(self.study.table), bool)
        skipped[[row for row, label in self.labels.items() if label.verdict == SKIP]] = True
        return skipped & np.equal(self.verdicts, Missing.BLANK)

    @property
    def given(self) -> int:
        """How many labels were given in the page, skips apart."""
        return sum(label.is_given for label in self.labels.values())

    def queue(self) -> list[dict[str, Any]]:
        """The plan's rows in their turns, with nothing that the judge said of them."""
        keys, ids = self.held.keys, ids_of(self.study).ids
        return [
            {
                "index": row,
                "row": keys[row],
                "id": readable(ids[row]),
                "verdict": self._answer(row),
                "note": self.labels[row].note if row in self.labels else "",
                "criterion": self.labels[row].criterion if row in self.labels else "",
            }
            for row in self.plan.queue
        ]

    def labelled(self) -> Study:
        """The study that the plan's CSV would give, filled in with these labels."""
        study, table = self.study, self.table()
        words = self.levels or _CODES
        passing, failing = (tuple(word for word in words if words[word] == code) for code in (PASS, FAIL))
        human = Verdicts((HUMAN,), self.verdicts, passing, failing, pairwise=study.pairwise)
        sets_aside = study.has_labels and not self._is_plan_csv
        labelled = self._having(table, study)
        return replace(
            labelled,
            settings=replace(study.settings, budget=None, seed=None, purpose=None),  # the table has the plan
            human_or_stop=human,
            notes=labelled.notes + ("The table's own are set aside: see Plan.",) * sets_aside,
        )

    def rated(self) -> Study:
        """The same while the judge's verdicts wait on a question, for the views that need no threshold."""
        study = self.held.study
        overrules = any(label.overrules for label in self.labels.values())
        if not (self._fixed and study.schema.having("judge")) or (study.people and not overrules):
            return study
        given = {row: label.verdict for row, label in self.labels.items() if label.is_given}
        human = [given.get(row, "") for row in range(len(study.table))]
        table = with_plan(study.table, self._fixed[0].on(self.held.keys), human)
        return replace(self._having(table, study), human_or_stop=study.judge_or_stop)

    def _having(self, table: Table, study: Study) -> Study:
        """The study of a table whose `human` column holds these labels."""
        sides = replace(study.settings, judge=study.schema.having("judge")[0], human=(HUMAN,), agreed=None)
        plans = {saved.id for saved in self._fixed}
        total = sum(label.is_given and label.plan in plans for label in self.held.labels.values())
        given = "1 label" if self.given == 1 else f"{self.given:,} labels"
        given = f"{self.given:,} of the {total:,} labels" if total > self.given else given
        return replace(
            study,
            table=table,
            schema=Resolution(table, sides).schema,
            raters={**study.raters, HUMAN: ColumnRater(HUMAN, "human", table[HUMAN], Settings())},
            notes=(*study.notes, f"It includes {given} given in this page."),
        )

    def table(self) -> Table:
        """The table with the plan's columns, and the labels, notes and criteria filled in."""
        table = self.study.table
        human = list(table[HUMAN].cells) if self._is_plan_csv else [""] * len(table)
        for row in np.flatnonzero(self.verdicts >= 0).tolist():
            if not (self._own_levels and human[row]):  # a returned plan's scores stay scores
                human[row] = VERDICT_NAMES[int(self.verdicts[row])]
        for row, label in self.labels.items():
            human[row] = label.verdict if label.is_given else human[row]
        if self._is_plan_csv:
            table = Table(column for column in table if fold(column.name) != HUMAN)
        remarks = [
            self._remarks(NOTE, lambda label: label.note),
            self._remarks(CRITERION, lambda label: label.criterion),
        ]
        planned = with_plan(table, replace(self.plan, early=self._early), human)
        return Table([*planned, *(column for column in remarks if any(column.cells))])

    @property
    def _is_plan_csv(self) -> bool:
        """Its labels were drawn like the page's, and go on beside them. Other labels were not."""
        study = self.held.study
        human = study.human_or_stop
        return has_plan(study.table) and isinstance(human, Verdicts) and human.columns == (HUMAN,)

    @property
    def _from_plan_csv(self) -> Integers:
        study = self.held.study
        return study.human.codes if self._is_plan_csv else np.full(len(study.table), Missing.BLANK.value)

    @property
    def _early(self) -> Mask:
        """An earlier plan's labels lean to its unsure rows, so here they must wait for their turn."""
        plan, labelled = self.plan, self.verdicts >= 0
        early = plan.chosen & labelled & ~plan.reached((self.verdicts != Missing.BLANK) | self.skipped)
        if carried(self.study):
            early &= plan.early | (self._from_plan_csv < 0)
        return early

    def _answer(self, row: int) -> str | None:
        if self.verdicts[row] == Missing.BLANK and not self.skipped[row]:
            return None
        if row in self.labels and self.labels[row].is_given:
            return self.labels[row].verdict
        if self._is_plan_csv and (cell := self.study.table[HUMAN].cells[row]) in (*self.levels, TIE):
            return cell
        return VERDICT_NAMES.get(int(self.verdicts[row]), SKIP)

    def _remarks(self, name: str, remark: Callable[[Label], str]) -> Column:
        table = self.study.table
        cells = list(table[name].cells) if name in table else [""] * len(table)
        for row, label in self.labels.items():
            cells[row] = remark(label) or cells[row]
        return Column(name, cells)


@remembered
def labelling_of(held: Held) -> Labelling:
    """The same object each time, since it keeps its plan."""
    return Labelling(held)


@remembered
def with_labels(held: Held) -> Study:
    """The study with the labels that the page holds for it, if there are any."""
    labelling = labelling_of(held)
    if "judge" not in held.study.sides:
        return labelling.rated() if labelling.given else held.study
    applies = labelling.given and not labelling.yields_to_own
    return labelling.labelled() if applies else held.study
