"""What each trick of the start saves, from starting Python to the first answer of a first visit."""

from statistics import median

from tests.benchmarks.harness import Measure
from tests.benchmarks.tables import synthetic_table

ROUNDS = 9
SWITCHES = {
    "JUDGE_GAP_PRECOMPILED": "Precompiled patterns and classes",
    "JUDGE_GAP_WARM_UP": "Warming up",
}


def run(bench):
    for rows in (200, 20_000):
        yield from savings(bench, rows)


def savings(bench, rows):
    # They take turns, so that a busy spell slows all.
    choices, table = [{}, *({switch: "0"} for switch in SWITCHES)], synthetic_table(rows)
    rounds = [[first_answer(bench, env, table) for env in choices] for _ in range(ROUNDS)]
    with_all, *without_each = map(median, zip(*rounds, strict=True))
    for name, without in zip(SWITCHES.values(), without_each, strict=True):
        basis = f"{with_all:.0f} ms, without {without:.0f} ms"
        yield Measure(f"{name}, {rows:,} rows", 100 * (1 - with_all / without), "% saved", basis=basis)


def first_answer(bench, env, table):
    with bench.profile() as page:
        return page.evaluate("inWorker", {"script": "first-answer.js", "env": env, "table": table})
