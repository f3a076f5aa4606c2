"""A bucket of numbers or dates in words: "the shortest quarter (up to 97 characters)", and not "≤ 97.75"."""

import math
import re
from dataclasses import dataclass

from calc.grouping.breakdown import Breakdown

#: A bucket is called a quarter or a half if its share of the rows is within this much of one.
NEAR = 0.05


@dataclass(frozen=True)
class Bucket:
    """A bucket's range, and its place, such as "the shortest quarter", if it has about that size."""

    span: str
    place: str = ""

    def __str__(self) -> str:
        return f"{self.place} ({self.span})" if self.place else self.span


def in_words(breakdown: Breakdown, group: int) -> Bucket | None:
    """A group that was cut at the quartiles or the median. None for any other."""
    if (at := breakdown.bucket(group)) is None:
        return None
    buckets, share = len(breakdown.cuts) + 1, breakdown.groups[group].counts.n / max(breakdown.total.n, 1)
    is_even = buckets == len(breakdown.groups) != 3 and abs(share - 1 / buckets) <= NEAR
    return Bucket(_span(breakdown, at), _place(breakdown, at, buckets) if is_even else "")


def label_in_words(label: str) -> str:
    """A bucket's own label, such as "> 2, ≤ 5", as "over 2, up to 5". Any other text stays as it is."""
    is_range = re.fullmatch(r"> [-\d.e+]+(, ≤ [-\d.e+]+)?|≤ [-\d.e+]+", label)
    return label.replace(">", "over").replace("≤", "up to") if is_range else label


def _place(breakdown: Breakdown, at: int, buckets: int) -> str:
    least, most = ("shortest", "longest") if breakdown.mode == "verbosity" else ("lowest", "highest")
    if breakdown.unit != "number":
        least, most = "earliest", "latest"
    return (
        f"the {(least, 'second', 'third', most)[at]} quarter"
        if buckets == 4
        else f"the {(least, most)[at]} half"
    )


def _span(breakdown: Breakdown, at: int) -> str:
    cuts, unit = breakdown.written_cuts, ""
    if breakdown.measure == "characters":
        cuts, unit = [f"{math.floor(cut):,}" for cut in breakdown.cuts], " characters"
    over = "over" if breakdown.unit == "number" else "after"
    ends = [f"{over} {cuts[at - 1]}"] if at else []
    return ", ".join([*ends, *(f"up to {cut}" for cut in cuts[at : at + 1])]) + unit
