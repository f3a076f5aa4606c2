"""`judge_gap.gap` and its headline on a frame, against the same call on a CSV file of the frame."""

import time

import pandas as pd
import polars as pl

import judge_gap
from tests.benchmarks.harness import Measure
from tests.benchmarks.tables import synthetic_columns

ROUNDS = 15


def elapsed_ms(data):
    start = time.perf_counter()
    str(judge_gap.gap(data))
    return 1000 * (time.perf_counter() - start)


def measure(library, frame, path):
    rounds = [(elapsed_ms(frame), elapsed_ms(path)) for _ in range(ROUNDS)]
    ours, from_file = map(min, zip(*rounds, strict=True))
    name = f"judge_gap.gap on a {library} frame of {len(frame):,} rows"
    basis = f"{ours:.0f} ms, its CSV file {from_file:.0f} ms"
    return Measure(name, ours / from_file, "x its file", at_most=1.5, basis=basis)


def run(bench):
    for rows in (40, 20_000):
        columns, path = synthetic_columns(rows), bench.folder / f"{rows}.csv"
        pd.DataFrame(columns).to_csv(path, index=False)
        yield measure("pandas", pd.DataFrame(columns), path)
        yield measure("polars", pl.DataFrame(columns), path)
