"""A 1 that marks a fault, under a name that suggests a pass."""

from collections.abc import Iterator, Sequence

import numpy as np

from calc.arrays import Floats
from calc.columns import roles
from calc.columns.profile import fitting
from calc.data.table import NOTHING, Column, Table, fold
from calc.data.values import kind_of
from calc.data.vocabulary import BOOLEANS, FAILING
from calc.read.rating.raters import ColumnRater
from calc.read.source import Sheet

#: A fault goes with a yes if the two correlate by this much.
MIN_CORRELATION = 0.5


def check(sheet: Sheet, judge: ColumnRater, panel: Sequence[ColumnRater]) -> None:
    """Raises a question if the rest of the table, or its file's name, hints that yes or 1 marks a fault."""
    if judge.settings.is_of_earlier_link:
        return
    unsettled = [
        rater
        for rater in (judge, *panel)
        if set() < set(rater.ratings.scale.levels) <= BOOLEANS
        and not (rater.choices.says_which_passes or rater.flipped or rater.verdicts.pairwise)
    ]
    raters = {rater.column.name for rater in (judge, *panel)}
    others = Table(column for column in sheet.table if column.name not in raters)
    for rater in unsettled:
        opposite = [other for other in unsettled if other.side != rater.side]
        for column in fitting(others, roles.FAULT):
            if _goes_with_yes(_amounts(column), rater):
                cause = f"“{column.name}” tells of a fault where “{rater.name}” is yes or 1."
                raise rater.polarity_question(f"{cause} Which value passes?", opposite)
    if len(unsettled) == len(raters) and all(rater.is_bare_boolean for rater in unsettled):
        for name in _naming_a_fault(others, sheet):
            cause = f"“{name}” names a fault, which yes or 1 may mark. Which value passes?"
            raise judge.polarity_question(cause, panel)


def _naming_a_fault(table: Table, sheet: Sheet) -> Iterator[str]:
    """The files, and the columns such as `task`, that say that the whole table is about a fault."""
    yield from filter(roles.FAULT.fits, (stretch.file for stretch in sheet.ledger.stretches))
    for column in fitting(table, roles.WHAT_WAS_JUDGED):
        if (
            len(column.coded.values) == 1
            and kind_of(column) == "words"
            and roles.FAULT.fits(column.categories.values[0])
        ):
            yield column.name


def _amounts(column: Column) -> Floats:
    """How much of a fault each row has: its number, or else whether it says anything but no."""
    if column.numbers is not None:
        return np.nan_to_num(column.numbers)
    silent = NOTHING | (BOOLEANS & FAILING)
    says = [cell not in silent and not cell.startswith("no ") for cell in map(fold, column.coded.values)]
    return np.array(says, float)[column.coded.codes]


def _goes_with_yes(amounts: Floats, rater: ColumnRater) -> bool:
    fault, yes = amounts[rater.verdicts.given], rater.verdicts.passed[rater.verdicts.given]
    if yes.all() or not yes.any() or fault.min() == fault.max():
        return False
    return bool((fault[yes].mean() - fault[~yes].mean()) * yes.std() >= MIN_CORRELATION * fault.std())
