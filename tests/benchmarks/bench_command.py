"""`judge-gap gap`, installed from its wheel, against the pandas script that a user would write instead."""

import sys
from statistics import median

from tests.benchmarks.harness import Measure
from tests.benchmarks.tables import synthetic_table
from tests.benchmarks.using import installed_command, process_ms

ROUNDS = 11
WITH_PANDAS = """
import sys
import pandas as pd

table = pd.read_csv(sys.argv[1])
print(pd.crosstab(table.judge, table.human))
difference = table.judge - table.human
for name in table.columns.drop(["judge", "human", "id"]):
    column = table[name]
    groups = pd.qcut(column, 4, duplicates="drop") if pd.api.types.is_numeric_dtype(column) else column
    gaps = difference.groupby(groups, observed=True).mean()
    print(name, gaps.max() - gaps.min())
"""


def run(bench):
    (table := bench.folder / "table.csv").write_text(synthetic_table(), "utf-8")
    command = installed_command(bench)
    rounds = [
        (
            process_ms(sys.executable, "-c", WITH_PANDAS, table),
            command("gap", table),
            command("gap", table, JUDGE_GAP_PRECOMPILED="0"),
        )
        for _ in range(ROUNDS)
    ]
    pandas, ours, unpatched = map(median, zip(*rounds, strict=True))
    basis = f"{ours:.0f} ms, pandas {pandas:.0f} ms, with nothing precompiled {unpatched:.0f} ms"
    yield Measure(
        "judge-gap gap on 20,000 rows, whole process", pandas / ours, "x faster", at_least=1.25, basis=basis
    )
