"""From navigation to the answer for a pasted table or a chosen file, against the stock page."""

import gzip
import json
import time
from collections import Counter
from pathlib import Path
from statistics import median

from tests.benchmarks.harness import SETTLING_SECONDS, Measure
from tests.benchmarks.tables import synthetic_columns
from tests.support import csv_of

ROUNDS = 5
ROWS = 200


def run(bench):
    # The pages take turns, so that a busy spell slows all.
    rounds = [(stock_visits(bench), site_visits(bench), file_visit(bench)) for _ in range(ROUNDS)]

    def sooner(name, side, visit, goal):
        stock, site = (median(each[at][visit][0] for each in rounds) for at in (0, side))
        return Measure(
            name, stock / site, "x sooner", at_least=goal, basis=f"{site:.0f} ms, stock {stock:.0f} ms"
        )

    yield sooner("First visit: navigation to the answer", 1, 0, 3)
    yield sooner("The same for a chosen CSV file", 2, 0, 2.5)
    yield sooner("Return visit: navigation to the answer", 1, 1, 3.5)
    stock, site, with_file = (gzip_megabytes(visits[0][1]) for visits in rounds[0])
    basis = f"{with_file:.2f} MB with a file, stock {stock:.1f} MB"
    yield Measure("Fetched by the first answer", site, "MB gzip", at_most=5.7, basis=basis)


def stock_visits(bench):
    with bench.profile() as page:
        return [visit(bench, page.context, f"{bench.server.url}stock.html") for _ in range(2)]


def site_visits(bench):
    with bench.profile() as page:
        # A new table each time, so that nothing kept from the first visit can pass for the answer.
        return [visit(bench, page.context, bench.site_url, paste(seed)) for seed in (1, 2)]


def file_visit(bench):
    with bench.profile() as page:
        return [visit(bench, page.context, bench.site_url, paste(1, as_file=True))]


def visit(bench, context, url, script=""):
    """Milliseconds until the page has answered, and the files that it had fetched by then."""
    page = context.new_page()
    page.add_init_script(script)
    time.sleep(SETTLING_SECONDS / 4)  # for the new tab's process
    bench.server.sent.clear()
    page.goto(url, wait_until="domcontentloaded")
    elapsed, began = page.evaluate("answered.then((elapsed) => [elapsed, performance.timeOrigin])")
    fetched = [file for file, when in bench.server.sent.copy().items() if when * 1000 <= began + elapsed]
    time.sleep(SETTLING_SECONDS)  # a visitor reads the answer, and the browser writes its caches
    page.close()
    return elapsed, fetched


def paste(seed, as_file=False):
    columns = synthetic_columns(ROWS, seed=seed)
    pairs = Counter(zip(columns["judge"], columns["human"], strict=True))
    job = {"text": csv_of(**columns), "counts": [pairs[1, 1], pairs[1, 0], pairs[0, 1], pairs[0, 0]]}
    script = (Path(__file__).parent / "pages/paste.js").read_text("utf-8")
    return f"{script}\npasteOnArrival({json.dumps(job | {'asFile': as_file})});"


def gzip_megabytes(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
