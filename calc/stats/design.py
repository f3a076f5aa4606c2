"""The design effect: how many rows are worth one independent row, when rows share an item.

Every function takes one entry per row, and `items`: each row's item from 0, or None if rows share none.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calc.arrays import Floats, Integers, Mask

#: A sum of squares below this is rounding error: every residual is 0.
_NOTHING = 1e-12


@dataclass(frozen=True)
class Design:
    """The factor D on a figure's variance, and the numbers that it comes from, which a link may omit."""

    D: float = 1.0
    #: The items that the figure's rows lie in.
    K: int = 0
    #: Σ over items of (Σ u)², and Σ u², for a residual u on each row.
    by_item: float = 0.0
    by_row: float = 0.0
    #: Whether the residuals could say nothing, so that u is 1 and D the mean size of a row's item.
    from_sizes: bool = False

    def shrink(self, count: int) -> int:
        """A count divided by D, with a half rounded up."""
        hundredths = round(100 * self.D)
        return (200 * count + hundredths) // (2 * hundredths)


INDEPENDENT = Design()


def of_residuals(u: Floats, items: Integers | None) -> Design:
    """The design effect of a figure to which each row adds u. The residuals sum to 0."""
    if items is None:
        return INDEPENDENT
    (sizes,) = _sizes(np.bincount(items))
    return _design(sizes, float(_squares(np.bincount(items, u))), float(_squares(u)))


def of_mean(values: Floats | Integers | Mask, items: Integers | None, rows: Mask | None = None) -> Design:
    """The design effect of the mean of some values, such as a rate or a gap, on the given rows or on all."""
    if items is None:
        return INDEPENDENT
    if rows is not None:
        values, items = values[rows], items[rows]
    return of_residuals(values - values.mean(), items) if len(values) else INDEPENDENT


def of_means(
    values: Floats | Integers | Mask, items: Integers | None, groups: Integers, k: int
) -> list[Design]:
    """`of_mean` within each of k groups. A row whose group is −1 is in none."""
    if items is None or not (rows := groups >= 0).any():
        return [INDEPENDENT] * k
    groups, items = groups[rows], items[rows]
    u = _centred(values[rows], groups)
    sizes, sums = _summed((None, u), groups, items, (k, int(items.max()) + 1))
    return list(map(_design, _sizes(sizes), _squares(sums).tolist(), np.bincount(groups, u * u, k).tolist()))


def of_contrasts(
    values: Floats | Integers | Mask,
    items: Integers | None,
    groups: Integers,
    k: int,
    strata: Integers | None = None,
) -> list[Design]:
    """The design effect of setting each of k groups against the others. A row of group −1 is left out."""
    if items is None or not (rows := groups >= 0).any():
        return [INDEPENDENT] * k
    return Contrasts(values, items, rows, strata).between(groups, k)


class Contrasts:
    """Some rows' values, to be compared between groups of those rows, however they are grouped.

    A row's residual is (x − mean x)(value − mean value), where x is 1 in the group and 0 outside, and the
    means are those of the row's stratum.
    """

    def __init__(
        self, values: Floats | Integers | Mask, items: Integers, rows: Mask, strata: Integers | None = None
    ) -> None:
        self._rows = slice(None) if rows.all() else rows
        self._items = items[self._rows]
        self._strata = np.zeros(len(self._items), np.intp) if strata is None else strata[self._rows]
        self._r = _centred(values[self._rows], self._strata)
        self._r_squared = self._r * self._r
        shape = int(self._strata.max()) + 1, int(self._items.max()) + 1
        (self._by_stratum,) = _summed([self._r], self._strata, self._items, shape)
        (self._sizes,) = _sizes(np.bincount(self._items))

    def between(self, groups: Integers, k: int) -> list[Design]:
        """The design effect of setting each of k groups against the others."""
        groups, (strata, items) = groups[self._rows], self._by_stratum.shape
        sizes, squares = _summed((None, self._r_squared), groups, self._strata, (k, strata))
        (sums,) = _summed([self._r], groups, self._items, (k, items))
        mean_x = sizes / np.maximum(sizes.sum(axis=0), 1)
        by_item = _squares(sums - _product(mean_x, self._by_stratum))
        by_row = (squares * (1 - mean_x) ** 2 + (squares.sum(axis=0) - squares) * mean_x**2).sum(axis=1)
        return [_design(self._sizes, *each) for each in zip(by_item.tolist(), by_row.tolist(), strict=True)]


def of_kinds(rows: Integers, values: Floats, among: Mask) -> list[Design]:
    """`of_mean` for several figures at once, where `rows[j, i]` of item i's rows are of the kind j.

    Figure f is the mean of `values[f, j]`, on the kinds j for which `among[f, j]` holds.
    """
    totals, weights = rows.sum(axis=1), among.astype(float)
    means = (weights * values) @ totals / np.maximum(weights @ totals, 1)
    u = weights * (values - means[:, None])
    by_item, by_row = _squares(_product(u, rows)), u * u @ totals
    return list(map(_design, _sizes(_product(weights, rows)), by_item.tolist(), by_row.tolist()))


class _Sizes(NamedTuple):
    """A figure's rows, the items that they lie in, and the sum of those items' squared sizes."""

    n: float
    K: int
    squares: float


def _sizes(by_item: Integers | Floats) -> list[_Sizes]:
    """From each figure's rows in each item."""
    table = np.atleast_2d(by_item).astype(float)
    sums = table.sum(axis=1), np.count_nonzero(table, axis=1), _squares(table)
    return list(map(_Sizes, *(each.tolist() for each in sums)))


def _design(sizes: _Sizes, by_item: float, by_row: float) -> Design:
    n, K, squares = sizes
    if n == K:
        return INDEPENDENT
    if K == 1 or by_row < _NOTHING:
        return Design(_two_decimals(squares / n), K, squares, int(n), from_sizes=True)
    D = max(1.0, by_item / by_row * (K + 2) / (K - 1))
    return Design(_two_decimals(D), K, _short(by_item), _short(by_row))


def _centred(values: Floats | Integers | Mask, groups: Integers) -> Floats:
    means = np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)
    return np.asarray(values - means[groups])


def _summed(
    weights: Iterable[Floats | None], down: Integers, across: Integers, shape: tuple[int, int]
) -> list[Floats]:
    """For each of the weights a table of its sums, and for None a table of the rows."""
    places = down * shape[1] + across
    return [np.asarray(np.bincount(places, each, shape[0] * shape[1]).reshape(shape)) for each in weights]


def _squares(values: Floats | Integers) -> Floats:
    return np.asarray(np.einsum("...i,...i", values, values))


def _product(left: Floats, right: Floats | Integers) -> Floats:
    """`left @ right`, which is slow for long rows where numpy has no BLAS, as in the browser."""
    return np.asarray(np.einsum("ij,jk", left, right))


def _two_decimals(D: float) -> float:
    return round(D + 1e-9, 2)  # the nudge rounds a half up


def _short(total: float) -> float:
    """Six digits redo D, and more would cost room in a link."""
    return float(f"{round(total, 10):.6g}")
