"""A seeded, synthetic week of traffic that only the judge has seen, and what people would say of each row."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

from tests.benchmarks.tables import MODELS
from tests.support import csv_of

WORDS = ["".join(letters) for letters in product("bdfgklmst", "aeiou", "lnr")]
TOPICS = ("billing", "code", "law", "health", "travel", "returns")
MONDAY = datetime(2026, 3, 2)
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Traffic:
    #: Cells by column name: ten columns, none of them a human's.
    columns: dict
    #: "pass" or "fail", by id.
    truth: dict

    @property
    def text(self):
        return csv_of(**self.columns)

    @property
    def rates(self):
        """What the estimates aim at, counted over every row."""
        return _rates(Counter(zip(self.columns["judge"], self.truth.values(), strict=True)))


def by_hand(rows):
    """The estimates from the rows of a filled plan CSV, in which each label counts as often as its weight."""
    weights = Counter()
    for row in rows:
        if row["plan_order"]:
            weights[row["judge"], row["human"]] += float(row["plan_weight"])
    return _rates(weights)


def _rates(counts):
    a, b, c, d = (counts[judge, human] for judge in ("pass", "fail") for human in ("pass", "fail"))
    return {
        "catch_rate": d / (b + d),
        "false_alarm_rate": c / (a + c),
        "disagreement": (b + c) / counts.total(),
        "gap": (b - c) / counts.total(),
        "human_pass_rate": (a + c) / counts.total(),
    }


def traffic(rows=200_000, *, response_length=80, seed=0):
    """With responses of 350 characters on average, 200,000 rows come close to 100 MB."""
    draw = random.Random(seed)
    prose = " ".join(draw.choices(WORDS, k=200_000))

    def passage(length):
        start = draw.randrange(len(prose) - 2 * length)
        return prose[start : start + draw.randint(length // 2, length * 3 // 2)].strip()

    ids = [f"req-{draw.getrandbits(64):016x}" for _ in range(rows)]
    human = draw.choices(("pass", "fail"), (0.85, 0.15), k=rows)
    judge = ["pass" if draw.random() < (0.95 if each == "pass" else 0.3) else "fail" for each in human]
    columns = {
        "id": ids,
        "timestamp": [(MONDAY + WEEK * row / rows).isoformat(timespec="seconds") for row in range(rows)],
        "model": draw.choices(MODELS, k=rows),
        "topic": draw.choices(TOPICS, k=rows),
        "language": draw.choices(("en", "de", "fr", "es", "ja"), k=rows),
        "latency_ms": [draw.randrange(200, 9000) for _ in range(rows)],
        "prompt": [f"About order {row}: {passage(30)}?" for row in range(rows)],
        "response": [f'That’s "{passage(response_length)}",\nas asked.' for _ in range(rows)],
        "judge": judge,
        "confidence": [
            round(draw.uniform(0.5, 1 if one == other else 0.85), 2)
            for one, other in zip(judge, human, strict=True)
        ],
    }
    return Traffic(columns, dict(zip(ids, human, strict=True)))
