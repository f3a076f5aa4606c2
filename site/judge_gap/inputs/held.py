"""The labels and plans that the browser holds, as they stand to one table."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from calc.data.study import Study
from calc.errors import Stop, or_stop
from calc.memo import remembered
from calc.plan import carried, drawn, ids_of
from calc.read import Source, read
from calc.sampling.row_ids import RowIds, row_numbers
from calc.settings import Settings
from judge_gap.formats import labels as stored
from judge_gap.formats.labels import Label, OldLabel, readable
from judge_gap.formats.row_keys import RowKeys, fingerprint, row_keys, text_in
from judge_gap.formats.saved_plan import PlanInStore, SavedPlan


@dataclass(frozen=True)
class Addition:
    """Records for the page to store, and the labels of version 1 that they replace."""

    labels: Sequence[Label] = ()
    plans: Sequence[SavedPlan] = ()
    replaced: Sequence[OldLabel] = ()

    def as_json(self) -> dict[str, Any]:
        """As `keep` in `site/shell/saved-labels.js` takes it."""
        return {
            "labels": [label.record() for label in self.labels],
            "plans": [plan.record() for plan in self.plans],
            "replaced": [[old.table, old.label.row] for old in self.replaced],
        }


@dataclass(frozen=True, eq=False)
class Held:
    """What the browser holds, beside a study as it was read from its sources."""

    study: Study
    sources: tuple[Source, ...]
    #: Oldest first, both.
    stored: Sequence[Label]
    of_version_1: Sequence[OldLabel]
    plans: Mapping[str, PlanInStore]

    @property
    def keys(self) -> RowKeys:
        """The key of each row of the study."""
        return row_keys(self.study, self.sources)

    @cached_property
    def labels(self) -> dict[str, Label]:
        """The latest label for each key, oldest first, with those of version 1 that belong to this table."""
        in_turn = sorted([*self.upgrade.labels, *self.stored], key=lambda label: label.at)
        return {label.row: label for label in in_turn}

    @cached_property
    def attached(self) -> dict[int, Label]:
        """The labels that belong to the study's rows, by their index."""
        keys = self.keys if self.labels else ()
        return {row: self.labels[key] for row, key in enumerate(keys) if key in self.labels}

    @property
    def unplaced(self) -> list[OldLabel]:
        """The labels of version 1 that belong to other tables."""
        upgraded = set(map(id, self.upgrade.replaced))
        return [old for old in self.of_version_1 if id(old) not in upgraded]

    @property
    def elsewhere(self) -> Counter[str]:
        """How many labels are for other rows, by the name of the input that they were given on."""
        here = {label.row for label in self.attached.values()}
        others = [label for label in self.labels.values() if label.row not in here]
        others += [old.label for old in self.unplaced]
        names = {plan.id: plan.source for plan in self.upgrade.plans}
        names |= {plan.id: plan.source for plan in self.plans.values()}
        return Counter(names.get(label.plan, "") for label in others if label.is_given)

    def plans_of(self, labels: Sequence[Label]) -> list[SavedPlan]:
        """The plans that some labels were given for, that of the latest label first."""
        upgraded = {plan.id: plan for plan in self.upgrade.plans}
        wanted = dict.fromkeys(label.plan for label in sorted(labels, key=lambda each: each.at, reverse=True))
        return [
            upgraded.get(plan_id) or self.plans[plan_id].saved
            for plan_id in wanted
            if plan_id in upgraded or plan_id in self.plans
        ]

    @cached_property
    def upgrade(self) -> Addition:
        """The labels of version 1 whose table this is, under any filter, in today's form with their plan."""
        for study in self._readings() if self.of_version_1 else ():
            # A fingerprint opens with the number of rows, which spares most tables the hashing.
            alike = [old for old in self.of_version_1 if old.table.startswith(f"{len(study.table)}-")]
            if own := [old for old in alike if old.table == fingerprint(study.table).table]:
                row_with = {key: row for row, key in enumerate(fingerprint(study.table).rows)}
                with suppress(Stop):  # until the judge can be read, there is no plan to draw
                    placed = {row_with[old.label.row]: old for old in own if old.label.row in row_with}
                    return self._converted(study, placed)
        return Addition()

    @cached_property
    def offer(self) -> Addition:
        """Labels that may be for these rows, though nothing proves it. They come with their plan.

        Their ids are this table's and a side has no text, or their texts are this table's under other ids.
        """
        if self.attached or not (self.labels or self.of_version_1):
            return Addition()
        found = or_stop(lambda: next(filter(lambda each: each.labels, self._offers()), Addition()))
        return Addition() if isinstance(found, Stop) else found

    def _offers(self) -> Iterator[Addition]:
        ids = list(map(readable, ids_of(self.study).ids))
        by_id, by_text = _places(ids), _places(list(map(text_in, self.keys)))
        has_text = text_in(self.keys[0]) is not None
        # Reading a plan takes long, so none is tried unless a label has one of these ids or texts.
        alike = [each for each in self.labels.values() if each.id in by_id or text_in(each.row) in by_text]
        for plan in self.plans_of(list(self.labels.values())) if alike else ():
            texts = list(map(text_in, plan.keys))
            own, place = (texts, by_text) if has_text and texts[0] else (list(plan.ids), by_id)
            moved = {
                plan.keys[at]: self.keys[place[each]] for each, at in _places(own).items() if each in place
            }
            copy = plan.under([moved.get(key, key) for key in plan.keys], self.sources[0].name)
            labels = (label for label in self.labels.values() if label.row in moved)
            yield Addition([replace(label, row=moved[label.row], plan=copy.id) for label in labels], [copy])
        by_number = _places(row_numbers(self.study).ids)
        for table in dict.fromkeys(old.table for old in reversed(self.unplaced)):
            own_labels = [old for old in self.unplaced if old.table == table]
            for place in (by_id, *[by_number] * table.startswith(f"{len(ids)}-")):
                if placed := {place[old.label.id]: old for old in own_labels if old.label.id in place}:
                    yield replace(self._converted(self.study, placed), replaced=())

    def _readings(self) -> Iterator[Study]:
        yield self.study
        for where in dict.fromkeys(Settings.parse(old.settings).where for old in reversed(self.of_version_1)):
            if set(where) != set(self.study.settings.where):
                with suppress(Stop):
                    yield read(self.sources, replace(self.study.settings, where=where))

    def _converted(self, study: Study, placed: Mapping[int, OldLabel]) -> Addition:
        """Version 1 kept only a plan's settings, so the plan is drawn again."""
        last = Settings.parse(max(placed.values(), key=lambda old: old.label.at).settings)
        key = last.key if all(map(study.table.knows, last.key)) else ()
        drawn_by: dict[str, Any] = {"budget": last.budget, "seed": last.seed, "purpose": last.purpose}
        study = replace(study, settings=replace(study.settings, key=key or study.settings.key, **drawn_by))
        ids, keys = _ids_in_version_1(study, placed), row_keys(study, self.sources)
        plan = carried(study) or drawn(study, ids.ids, study.judge.codes)
        named = or_stop(lambda: ids_of(study))
        shown = ids if isinstance(named, Stop) else named
        saved = SavedPlan.of(plan, keys, shown.ids, study.settings.key, self.sources[0].name)
        labels = [replace(old.label, row=keys[row], plan=saved.id) for row, old in placed.items()]
        return Addition(labels, [saved], list(placed.values()))


@remembered
def held(study: Study, sources: tuple[Source, ...], labels: str, plans: tuple[PlanInStore, ...]) -> Held:
    """From the records of the page's stores. Those of the labels are a JSON array."""
    return Held(study, sources, *stored.read(json.loads(labels)), {plan.id: plan for plan in plans})


def _ids_in_version_1(study: Study, placed: Mapping[int, OldLabel]) -> RowIds:
    """It knew fewer names for ids, and drew by row number without one. Its labels tell which it did."""
    by_number = all(old.label.id == str(row + 1) for row, old in placed.items())
    return row_numbers(study) if by_number and not _has_ids(study, placed) else ids_of(study)


def _has_ids(study: Study, placed: Mapping[int, OldLabel]) -> bool:
    ids = or_stop(lambda: ids_of(study))
    return not isinstance(ids, Stop) and all(ids.ids[row] == old.label.id for row, old in placed.items())


def _places(names: Sequence[str | None]) -> dict[str, int]:
    """The index of each name that is there once."""
    times = Counter(names)
    return {name: at for at, name in enumerate(names) if name and times[name] == 1}
