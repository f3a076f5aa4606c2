"""What each trick of the start saves, from starting Python to the first answer of a first visit."""

from statistics import median

from tests.benchmarks.harness import Measure

ROUNDS = 9
SWITCHES = {
    "JUDGE_GAP_PRECOMPILED": "Precompiled patterns and classes",
    "JUDGE_GAP_WARM_UP": "Warming up the interpreter",
}


def run(bench):
    # They take turns, so that a busy spell slows all.
    choices = [{}, *({switch: "0"} for switch in SWITCHES)]
    rounds = [[first_answer(bench, env) for env in choices] for _ in range(ROUNDS)]
    with_all, *without_each = map(median, zip(*rounds, strict=True))
    for name, without in zip(SWITCHES.values(), without_each, strict=True):
        basis = f"{with_all:.0f} ms, without {without:.0f} ms"
        yield Measure(name, 100 * (1 - with_all / without), "% saved", basis=basis)


def first_answer(bench, env):
    with bench.profile() as page:
        return page.evaluate("inWorker", {"script": "first-answer.js", "env": env})
