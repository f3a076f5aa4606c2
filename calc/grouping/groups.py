"""The one grouping step that the ranking, the taxonomy and the estimates share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from calc.arrays import Floats, Integers, Mask
from calc.constants import MIN_ROWS_FOR_QUARTILES
from calc.data.moments import Unit, written
from calc.data.table import BLANK, Column
from calc.memo import remembered

Rule = Literal["categories", "quartiles", "median", "maximum"]


@dataclass(frozen=True, eq=False)
class Grouping:
    """Each row's group. Rows that are blank, or were not looked at, get `BLANK`."""

    labels: tuple[str, ...]
    codes: Integers
    rule: Rule = "categories"
    cuts: tuple[float, ...] = ()
    unit: Unit = "number"


@remembered
def by_category(column: Column, rows: Mask) -> Grouping:
    """Group the given rows by their cells, whatever their case and outer spaces."""
    if (numbers := column.numbers) is None:
        return by_code(column.categories.values, column.categories.codes, rows)
    # Numeric codes compare by value: 2 comes before 10, and 1.0 is 1.
    filled = ~np.isnan(numbers)
    ordered = np.unique(numbers[filled])
    return by_code(
        [written(each, "number") for each in ordered.tolist()],
        np.searchsorted(ordered, numbers),
        rows & filled,
    )


def without_spaces(grouping: Grouping) -> Grouping:
    """With the labels that differ only in their spaces as one group, under the commonest of them."""
    keys = ["".join(label.casefold().split()) for label in grouping.labels]
    if len(set(keys)) == len(keys):
        return grouping
    sizes = np.bincount(grouping.codes + 1, minlength=len(keys) + 1)[1:]
    commonest = {keys[at]: at for at in np.argsort(-sizes, kind="stable")[::-1].tolist()}  # the last wins
    merged = np.array([*(commonest[key] for key in keys), BLANK])[grouping.codes]
    return by_code(grouping.labels, merged, merged != BLANK)


def by_code(labels: Sequence[str], codes: Integers, rows: Mask) -> Grouping:
    """Group the given rows by their index into `labels`, dropping labels that none of them has."""
    codes = np.where(rows, codes, BLANK)
    used = np.flatnonzero(np.bincount(codes + 1, minlength=len(labels) + 1)[1:])
    renumbered = np.full(len(labels) + 1, BLANK)  # the spare last entry is where BLANK points
    renumbered[used] = np.arange(len(used))
    return Grouping(tuple(labels[at] for at in used.tolist()), renumbered[codes])


def by_size(numbers: Floats, rows: Mask, unit: Unit = "number") -> Grouping:
    """Cut at the quartiles or, with few rows, the median. A value on a cut goes to the bucket below."""
    rows = rows & ~np.isnan(numbers)
    values = numbers[rows]
    if not len(values):
        return by_code((), np.full(len(rows), BLANK), rows)
    rule: Rule = "quartiles" if len(values) >= MIN_ROWS_FOR_QUARTILES else "median"
    quantiles = np.quantile(values, (0.25, 0.5, 0.75) if rule == "quartiles" else (0.5,))
    # Days and seconds are whole, so a cut between two of them is a cut at the lower.
    cuts = sorted(set((quantiles if unit == "number" else np.floor(quantiles)).tolist()))
    least, most = float(values.min()), float(values.max())
    top = written(most, unit)
    if least == most:
        return by_code([top], np.zeros(len(rows), np.intp), rows)
    if cuts[0] == most:
        split = by_code([f"< {top}", top], (numbers == most).astype(np.intp), rows)
        return Grouping(split.labels, split.codes, "maximum", (most,), unit)
    buckets = by_code(bucket_labels(cuts, unit), np.searchsorted(cuts, numbers), rows)
    return Grouping(buckets.labels, buckets.codes, rule, tuple(cuts), unit)


def bucket_labels(cuts: Sequence[float], unit: Unit = "number") -> list[str]:
    """The label of each bucket that some cuts make, lowest first."""
    shown = [written(cut, unit) for cut in cuts]
    return [f"≤ {shown[0]}", *(f"> {low}, ≤ {high}" for low, high in pairwise(shown)), f"> {shown[-1]}"]
