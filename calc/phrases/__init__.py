"""The phrases that go with a judge's errors, beyond what a search of so many phrases finds by chance.

Phrases are the user's text, so they are in no tally, and no link can carry them.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from calc.arrays import Integers, Mask
from calc.data.study import Study
from calc.data.table import Column
from calc.grouping.slices import tested_rows
from calc.memo import remembered
from calc.phrases.index import Index, build
from calc.progress import report
from calc.stats import design
from calc.stats.design import Design
from calc.stats.intervals import Rate
from calc.stats.tail import TailTest, could_be_within, summed_tail, within

#: The chance of any false phrase, which all families share.
PHRASE_ALPHA = 0.05
#: Rounding the counts that D divides can lower a tail, so the quick screen lets this much more through.
_SCREEN_MARGIN = 1_000

Kind = Literal["miss", "false-alarm"]


@dataclass(frozen=True)
class Family:
    """One text column, and one kind of error among the rows on which it can occur."""

    column: str
    kind: Kind
    errors: Rate
    #: m, the phrases that were tested.
    tests: int
    #: The largest tail with which one of them is reported.
    limit: float


@dataclass(frozen=True)
class Phrase:
    """A phrase, and the errors among its family's rows that have it."""

    family: Family
    text: str
    test: TailTest
    #: The same test in each quarter of the rows by the cell's length, shortest first.
    by_length: tuple[TailTest, ...]
    tail_within_length: float
    rate_design: Design

    @property
    def rate(self) -> Rate:
        """The share of errors among the rows that have it."""
        return Rate(self.test.k, self.test.s, self.rate_design)

    @property
    def elsewhere(self) -> Rate:
        """The share of errors among the family's other rows."""
        return Rate(self.test.X - self.test.k, self.test.n - self.test.s)

    @property
    def selector(self) -> dict[str, object]:
        """The selector that opens the searched rows that have it, in any cell of the two-by-two."""
        return {"phrase": [self.family.column, self.text], "tested": True, "working": True}


@dataclass(frozen=True)
class Result:
    """What was searched, and the phrases that are reported, strongest first."""

    families: tuple[Family, ...]
    reported: tuple[Phrase, ...]
    #: Whether labelled rows were left out as held out, and as not drawn at random.
    working_part_only: bool
    random_part_only: bool
    #: How many more were reported, in columns that a report may not quote.
    withheld: int = 0

    @property
    def alpha(self) -> float:
        """The risk of a false phrase that the families share."""
        return PHRASE_ALPHA

    @property
    def tests(self) -> int:
        """How many phrases were tested in all."""
        return sum(family.tests for family in self.families)

    @property
    def columns(self) -> list[str]:
        """The columns that were searched."""
        return list(dict.fromkeys(family.column for family in self.families))


class Search:
    """A study's search, which can be run a step at a time so that other work need not wait for it."""

    def __init__(self, study: Study) -> None:
        #: The share of the work that is done.
        self.progress = 0.0
        #: The result, once the last step has been taken.
        self.found: Result | None = None
        # A refusal must come here and not in a step, which could not be taken again.
        self._steps = _steps(study, tested_rows(study), study.working)

    def step(self) -> None:
        """Do a little more, unless the result is there."""
        try:
            self.progress = next(self._steps)
        except StopIteration as end:
            self.progress, self.found = 1.0, self.found or end.value

    def finish(self) -> Result:
        """Take all the steps that are left."""
        while self.found is None:
            report("Searching for phrases", self.progress)
            self.step()
        return self.found


def searched_columns(study: Study) -> list[Column]:
    """The prompt and the response. The judge's rationale only restates its verdict."""
    return study.columns("prompt", "response")


@remembered
def search(study: Study) -> Search:
    """The one search of a study that has both verdicts. Nothing is searched until it is stepped."""
    return Search(study)


@dataclass(frozen=True, eq=False)
class _Searched:
    """A family with its rows. Every array has an entry for each of those rows, or for each phrase."""

    family: Family
    index: Index
    rows: Integers
    wrong: Mask
    items: Integers | None
    quarters: Integers
    row_sets: Integers

    def having(self, phrase: int) -> Mask:
        has = np.zeros(len(self.rows), bool)
        has[self.index.rows_of(phrase)] = True
        return has

    def test(self, phrase: int) -> TailTest:
        has, wrong = self.having(phrase), self.wrong
        effect = design.of_residuals((has - has.mean()) * (wrong - wrong.mean()), self.items)
        return _test(has, wrong, effect)

    def text(self, phrase: int) -> str:
        return self.index.longest(np.flatnonzero(self.row_sets == self.row_sets[phrase]))

    def described(self, phrase: int, test: TailTest) -> Phrase:
        has, quarters = self.having(phrase), (self.quarters == at for at in range(4))
        by_length = tuple(_test(has[own], self.wrong[own], test.design) for own in quarters if own.any())
        rate_design = design.of_mean(self.wrong, self.items, has)
        return Phrase(self.family, self.text(phrase), test, by_length, summed_tail(by_length), rate_design)


class _Candidate(NamedTuple):
    #: Least first. Among equal tails the text decides, so that the order of the rows does not.
    strength: tuple[float, int, str]
    searched: _Searched
    phrase: int
    test: TailTest


def _steps(study: Study, tested: Mask, working: Mask) -> Generator[float, None, Result]:
    kinds: dict[Kind, Mask] = {"miss": study.human.failed, "false-alarm": study.human.passed}
    wanted = [
        (column, kind, np.flatnonzero(tested & working & among))
        for column in searched_columns(study)
        for kind, among in kinds.items()
    ]
    families, candidates = [], list[_Candidate]()
    texts = [[column.cells[row] for row in rows.tolist()] for column, _, rows in wanted]
    sizes = [sum(map(len, cells)) for cells in texts]
    done, total = 0, max(1, sum(sizes))
    for (column, kind, rows), cells, size in zip(wanted, texts, sizes, strict=True):
        index = yield from _scaled(build(cells), done, size, total)
        done += size
        wrong = study.judge.codes[rows] != study.human.codes[rows]
        yield done / total
        row_sets, phrases = index.tested()
        yield done / total
        limit = PHRASE_ALPHA / (len(wanted) * max(1, len(phrases)))
        families.append(Family(column.name, kind, Rate(int(wrong.sum()), len(rows)), len(phrases), limit))
        items = None if study.items is None else study.items[rows]
        searched = _Searched(families[-1], index, rows, wrong, items, _quarters(cells), row_sets)
        for phrase in _screened(searched, phrases):
            if within(tail := (test := searched.test(phrase)).tail, limit):
                candidates.append(_Candidate((tail, -test.k, searched.text(phrase)), searched, phrase, test))
            yield done / total
    reported, explained = [], np.zeros(len(study.table), bool)
    for _, searched, phrase, test in sorted(candidates, key=lambda each: each.strength):
        errors = searched.rows[searched.having(phrase) & searched.wrong]
        found = searched.described(phrase, test) if 2 * explained[errors].sum() <= len(errors) else None
        if found and within(found.tail_within_length, found.family.limit):
            reported.append(found)
            explained[errors] = True
        yield 1.0
    held_out, not_random = (bool((study.paired & ~kept).any()) for kept in (working, tested))
    return Result(tuple(families), tuple(reported), held_out, not_random)


def _scaled(
    steps: Generator[float, None, Index], done: int, size: int, total: int
) -> Generator[float, None, Index]:
    try:
        while True:
            yield (done + size * next(steps)) / total
    except StopIteration as end:
        index: Index = end.value
        return index


def _screened(searched: _Searched, phrases: Integers) -> list[int]:
    errors, index = searched.family.errors, searched.index
    k, X, n = index.count_among(searched.wrong)[phrases], np.array([errors.k]), np.array([errors.n])
    limit = searched.family.limit * (1 if searched.items is None else _SCREEN_MARGIN)
    return list(phrases[could_be_within(k, index.sizes[phrases], X, n, limit)].tolist()) if errors.k else []


def _test(has: Mask, wrong: Mask, effect: Design) -> TailTest:
    return TailTest(int((has & wrong).sum()), int(has.sum()), int(wrong.sum()), len(wrong), effect)


def _quarters(cells: list[str]) -> Integers:
    """Each cell's quarter by length. A length at a quartile belongs to the quarter below."""
    lengths = np.array(list(map(len, cells)), np.intp)
    quartiles = np.sort(lengths)[[(len(cells) - 1) * at // 4 for at in (1, 2, 3) if cells]]
    return np.searchsorted(quartiles, lengths)
