"""A second look at the disagreements: whether the judge or the label was wrong, and why.

Only rows on which the judge differs get that look, and with its verdict in view, so corrected labels flatter
it. They never replace the first labels: the figures after review stand beside those.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calc.arrays import Mask
from calc.data.ratings import FAIL, PASS
from calc.data.study import Study
from calc.data.table import fold
from calc.rows.filters import is_compared, of_kind
from calc.sampling import strata
from calc.sampling.whole_table import Estimates, Estimator, of_every_row

WRONG = ("judge", "label")


@dataclass(frozen=True)
class Review:
    """What a person said of a row's label on a second look. Where the label stands, the judge was wrong."""

    label_passed: bool
    label_is_wrong: bool
    reason: str = ""
    note: str = ""

    @property
    def wrong(self) -> str:
        """One of `WRONG`."""
        return WRONG[self.label_is_wrong]

    @property
    def should_pass(self) -> bool:
        """The verdict that the person holds to be right."""
        return self.label_passed != self.label_is_wrong


@dataclass(frozen=True)
class Reason:
    """The reviewed rows that were given one reason."""

    text: str
    #: Where the judge was wrong: the rows that it still misses or still flags, and those that it now gets.
    misses: int
    false_alarms: int
    fixed: int
    labels: int

    @property
    def rows(self) -> int:
        """How many there are in all."""
        return self.misses + self.false_alarms + self.fixed + self.labels


@dataclass(frozen=True, eq=False)
class Reviewed:
    """A study with the reviews that were given on its rows, perhaps in another run of the judge."""

    study: Study
    given: Mapping[int, Review]

    @cached_property
    def reviews(self) -> dict[int, Review]:
        """Those that hold: the row is compared, is not held out, and still has the label that was seen."""
        if not (self.given and is_compared(self.study)):
            return {}
        open_to_review, passed = self.study.paired & self.study.working, self.study.human.passed
        given = sorted(self.given.items())
        return {row: own for row, own in given if open_to_review[row] and own.label_passed == passed[row]}

    @property
    def outdated(self) -> int:
        """How many reviews are of these rows, and no longer hold."""
        return len(self.given) - len(self.reviews)

    @cached_property
    def total(self) -> Reason:
        """All the reviews, whatever their reason."""
        return self._counted("", list(self.reviews))

    @cached_property
    def reasons(self) -> list[Reason]:
        """Commonest first, and each under its first spelling."""
        rows: dict[str, list[int]] = {}
        for row, review in self.reviews.items():
            rows.setdefault(fold(review.reason), []).append(row)
        counted = (self._counted(self.reviews[own[0]].reason, own) for key, own in rows.items() if key)
        return sorted(counted, key=lambda reason: -reason.rows)

    @property
    def waiting(self) -> int:
        """How many disagreements of the working part have no review."""
        return int((self.in_state("waiting") & self.study.working).sum())

    @cached_property
    def first(self) -> Estimates:
        """The rates on the first labels."""
        return _rates(self.study)

    @cached_property
    def after(self) -> Estimates:
        """The rates with the wrong labels corrected."""
        codes = self.study.human.codes.copy()
        for row, review in self.reviews.items():
            codes[row] = PASS if review.should_pass else FAIL
        return _rates(replace(self.study, human_or_stop=replace(self.study.human, codes=codes)))

    def in_state(self, state: str) -> Mask:
        """The rows on which one of `WRONG` was, or with "waiting" the disagreements without a review."""
        if state == "waiting":
            return of_kind(self.study, "disagreements") & ~self._marked(list(self.reviews))
        return self._marked([row for row, review in self.reviews.items() if review.wrong == state])

    def with_reason(self, reason: str) -> Mask:
        """The rows that were given a reason, in any case."""
        return self._marked([row for row, each in self.reviews.items() if fold(each.reason) == fold(reason)])

    def _marked(self, rows: list[int]) -> Mask:
        marked = np.zeros(len(self.study.table), bool)
        marked[rows] = True
        return marked

    def _counted(self, text: str, rows: list[int]) -> Reason:
        def kind(row: int) -> str:
            review, passes = self.reviews[row], self.study.judge.codes[row] == PASS
            if review.label_is_wrong:
                return "labels"
            return "fixed" if passes == review.should_pass else "misses" if passes else "false_alarms"

        kinds = Counter(map(kind, rows))
        return Reason(text, kinds["misses"], kinds["false_alarms"], kinds["fixed"], kinds["labels"])


def _rates(study: Study) -> Estimates:
    """As the gap has them: for the whole table where the labels speak for it, else for the labelled rows."""
    labels = strata.tally(study)
    if labels.supports_estimates and not labels.all_labelled:
        return Estimator.of(labels).estimates
    return of_every_row(study.counts_of(study.cells))
