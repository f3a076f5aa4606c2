"""A column's cells to ratings on a scale. None of this needs to know which rating passes."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from calc.columns import roles
from calc.columns.profile import fitting
from calc.data.ratings import FAIL, PASS, Missing, Ratings, Scale
from calc.data.table import Column, Table
from calc.data.values import Values, kind_of, values_of
from calc.data.vocabulary import FAILING, PASSING, is_number, is_tie, slot
from calc.read.rating.choices import Choices

#: Whether the table compares two answers. Two columns of answers make that likely, and no more.
PairHint = Literal["yes", "likely", "no"]
SCALE_TOPS = (1, 5, 10, 100)
#: Numbers that may name the two answers and a tie.
PAIR_NUMBERS = frozenset(("-1", "0", "1", "2"))


def pair_hint(table: Table, columns: Sequence[Column]) -> PairHint:
    """Numbers are a pair's winner only under a name that says so, or against words such as A and B."""
    worded = (values_of(column).levels for column in columns if kind_of(column) != "scores")
    words = {value for values in worded for value in values if not is_number(value)} - {"right", "neither"}
    if any(is_tie(word) or slot(word) is not None for word in words) or any(
        roles.PAIR.fits(c.name) for c in columns
    ):
        return "yes"
    return "likely" if fitting(table, roles.SECOND_ANSWER) else "no"


def rate(column: Column, choices: Choices, hint: PairHint, blanks: Sequence[str]) -> Ratings:
    """Errors, stray sentences, ignored values and `blanks`, the words for an empty cell, are no rating."""
    values = values_of(column)
    kind = _kind(values, choices, hint)
    missing = {
        value: Missing.STRAY if value in values.meant else Missing.NO_VERDICT for value in values.counts
    }
    missing |= dict.fromkeys(blanks, Missing.BLANK)
    levels = {*values.levels, *choices.having(PASS), *choices.having(FAIL)}
    if kind == "ordered" and _marks_errors_as_minus_one(values) and "-1" not in choices.sorted:
        levels.discard("-1")
        missing["-1"] = Missing.NO_VERDICT
    for value in choices.having(Missing.IGNORED):
        if not (kind == "pair" and (is_tie(value) or is_number(value))):  # a tie is still a vote
            levels.discard(value)
            missing[value] = Missing.IGNORED
    numbers = values.numbers & levels
    ordered = (*sorted(numbers, key=float), *sorted(levels - numbers))
    index = {"": int(Missing.BLANK), **missing, **{level: at for at, level in enumerate(ordered)}}
    codes = np.array(list(map(index.__getitem__, values.spelled)), np.intp)[column.coded.codes]
    unrated = tuple(values.written[value] for value in sorted(values.counts.keys() - levels))
    return Ratings(Scale(kind, ordered, tuple(map(values.written.__getitem__, ordered)), unrated), codes)


def scale_top(scale: Scale) -> float:
    """The top of the usual scale that these scores fit."""
    most = max(map(float, filter(is_number, scale.levels)), default=0)
    return next((top for top in SCALE_TOPS if most <= top), most)


def _kind(
    values: Values, choices: Choices, hint: PairHint
) -> Literal["two values", "ordered", "classes", "pair"]:
    unordered: Literal["two values", "classes"] = "two values" if len(values.levels) <= 2 else "classes"
    numbers = sorted(map(float, values.numbers))
    if numbers and choices.is_own_threshold:
        return "ordered"
    if not values.is_numeric:
        return "pair" if _names_slots(values, hint) else unordered
    if values.numbers <= {"0", "1"} or values.numbers == {"-1", "1"}:
        return "pair" if hint == "yes" else unordered
    if choices.threshold is not None and numbers[0] < choices.threshold <= numbers[-1]:
        return "ordered"
    if values.numbers <= PAIR_NUMBERS:
        first, second = choices.having(PASS), choices.having(FAIL)
        said_so = (first, second) in ((["0"], ["1"]), (["1"], ["2"])) and "2" in values.numbers
        if hint == "yes" or said_so or (hint == "likely" and not first and choices.threshold is None):
            return "pair"
        return "ordered" if "2" in values.numbers else unordered
    return "pair" if hint == "yes" and numbers[0] >= 1 and numbers[-1] <= 2 else "ordered"


def _names_slots(values: Values, hint: PairHint) -> bool:
    slots = {value for value in values.levels if slot(value) is not None}
    if not slots - {"1", "right"}:  # these two are also words for a pass
        return hint == "yes" and (bool(slots) or all(map(is_tie, values.levels)))
    worded = (values.levels.keys() & (PASSING | FAILING)) - slots
    return sum(values.levels[value] for value in slots) > sum(values.levels[value] for value in worded)


def _marks_errors_as_minus_one(values: Values) -> bool:
    """On a scale that runs up to 5 or more, and has no other value below 0."""
    scores = set(map(float, values.numbers))
    return {score for score in scores if score < 0} == {-1} and max(scores) >= 5
