"""Choosing the rows to label. Hashes stand in for chance, so every machine draws the same plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from heapq import nsmallest

import numpy as np

from calc.arrays import Floats, Integers
from calc.constants import MAX_ROWS
from calc.data.plan_columns import Plan, PlanRecord, Purpose, Share
from calc.data.ratings import FAIL, PASS
from calc.data.table import BLANK
from calc.errors import Refusal
from calc.progress import tracked
from calc.sampling.row_ids import SEPARATOR

DEFAULT_BUDGET = 100
#: `measure` spends one label in this many on the least confident rows.
UNSURE_ONE_IN = 4
#: `diagnose` calls a row unsure below this confidence.
UNSURE_BELOW = 0.75


@dataclass(frozen=True)
class Pool:
    """The rows of one verdict, and how many of them have a confidence."""

    rows: int
    with_confidence: int

    def measured(self, taken: int) -> Share:
        """What a `measure` plan takes from these rows, given `taken` labels to spend on them."""
        unsure = 0 if taken == self.rows else min(taken // UNSURE_ONE_IN, self.with_confidence)
        return Share(taken, self.rows, unsure)


def split(budget: int, flagged: int, passed: int) -> tuple[int, int]:
    """How many flagged rows a budget of labels takes, and how many passed rows.

    Half to each verdict. What is left goes to the flagged rows, then to the passed rows.
    """
    n_f = min(flagged, budget - min(passed, budget // 2))
    return n_f, min(passed, budget - n_f)


def draw(
    ids: Sequence[str], verdicts: Integers, confidence: Floats, *, budget: int, seed: int, purpose: Purpose
) -> Plan:
    """A plan of `budget` rows, from each row's id, verdict and confidence (NaN where there is none).

    Raises `Refusal` if no row has a verdict, or the budget is below 1 or takes more rows than can be read.
    """
    flagged, passed = np.flatnonzero(verdicts == FAIL), np.flatnonzero(verdicts == PASS)
    if not len(flagged) + len(passed):
        raise Refusal("No row has a judge's verdict, so there is nothing to choose from.")
    if budget < 1:
        raise Refusal("A plan needs a budget of at least one label.")
    if min(budget, len(flagged) + len(passed)) > MAX_ROWS:
        raise Refusal(
            f"The budget is {budget:,} labels, and the limit is {MAX_ROWS:,} rows with both verdicts."
        )
    lottery = _Lottery(ids, confidence, seed)
    choose = lottery.to_measure if purpose == "measure" else lottery.to_diagnose
    order, unsure = np.zeros(len(ids), np.intp), np.zeros(len(ids), bool)
    shares, parts = [], []
    for rows, taken in zip((flagged, passed), split(budget, len(flagged), len(passed)), strict=True):
        doubted, others = choose(rows, taken)
        unsure[doubted] = True
        shares.append(Share(taken, len(rows), len(doubted)))
        parts += [doubted, others]
    queue = lottery.interleaved(parts)
    order[queue] = np.arange(1, len(queue) + 1)
    stratum = np.where(verdicts >= 0, verdicts, BLANK)
    return Plan(PlanRecord(purpose, seed, *shares), stratum, order, unsure, early=np.zeros(len(ids), bool))


@dataclass(frozen=True, eq=False)
class _Lottery:
    ids: Sequence[str]
    confidence: Floats
    seed: int

    def to_measure(self, rows: Integers, taken: int) -> tuple[list[int], list[int]]:
        """The unsure part and the random part, both in draw order: any first few are a fair sample."""
        with_confidence = int((~np.isnan(self.confidence[rows])).sum())
        share = Pool(len(rows), with_confidence).measured(taken)
        unsure = self._least_confident(rows, share.unsure, "tie")
        others = rows[np.isin(rows, np.array(unsure, np.intp), invert=True, kind="table")].tolist()
        return self._first(unsure, share.unsure, "draw"), self._first(others, taken - share.unsure, "draw")

    def to_diagnose(self, rows: Integers, taken: int) -> tuple[list[int], list[int]]:
        least = self._least_confident(rows, taken)
        unsure = int((self.confidence[least[: taken // 2]] < UNSURE_BELOW).sum())
        return least[:unsure], least[unsure:]

    def interleaved(self, parts: Sequence[Sequence[int]]) -> list[int]:
        """The parts take turns in an order that gives none of them away, and each keeps its own order."""
        remaining = [iter(part) for part in parts]
        part_of = {row: rest for part, rest in zip(parts, remaining, strict=True) for row in part}
        return [next(part_of[row]) for row in self._first(list(part_of), len(part_of), "order")]

    def _least_confident(self, rows: Integers, how_many: int, *use: str) -> list[int]:
        if not how_many:
            return []
        confidence = np.where(np.isnan(self.confidence[rows]), np.inf, self.confidence[rows])
        last = np.partition(confidence, how_many - 1)[how_many - 1]
        below = rows[confidence < last].tolist()
        ordered = sorted(self._first(below, len(below), *use), key=self.confidence.__getitem__)
        return ordered + self._first(rows[confidence == last].tolist(), how_many - len(below), *use)

    def _first(self, rows: Sequence[int], how_many: int, *use: str) -> list[int]:
        """The rows with the lowest hash(seed, use, id), in that order."""
        prefix, ids = SEPARATOR.join([str(self.seed), *use, ""]), self.ids
        hashes = [
            sha256((prefix + ids[row]).encode("utf-8", "surrogatepass")).digest()
            for row in tracked("Drawing the plan", rows, len(rows))
        ]
        return [rows[at] for at in nsmallest(how_many, range(len(rows)), key=hashes.__getitem__)]
