"""Timing the page as it is used, and the command as a whole process."""

import io
import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import expect

from pack.cache import ROOT
from tests.benchmarks.tables import synthetic_columns
from tests.support import csv_of

VIEWS = ("gap", "taxonomy", "plan", "estimate", "position", "compare", "calibration", "agreement", "report")


class Tab:
    def __init__(self, page):
        self.page = page

    def timed(self, script, argument=None):
        expect(self.page.locator("[data-empty]")).to_have_count(0, timeout=60_000)
        time.sleep(0.3)  # a user's pause, in which the last step's saving and painting end
        elapsed, error = self.page.evaluate(script, argument)
        assert not error, error
        return elapsed

    def paste(self, text):
        self.page.evaluate("copy", text)
        self.page.evaluate("new Promise((done) => setTimeout(done, 100))")
        return self.timed("longestTask = 0, paste()")

    def go(self, view):
        return self.timed("go", view)

    def choose(self, selector, value):
        return self.timed("(pair) => choose(...pair)", [selector, value])

    def open(self, path):
        self.page.evaluate("awaitFile(), longestTask = 0")
        self.page.set_input_files("#files", path)
        return self.timed("opened")

    @property
    def longest_task(self):
        """Since the last paste or file. Browsers report none under 50 ms."""
        expect(self.page.locator("[data-empty]")).to_have_count(0, timeout=60_000)
        time.sleep(0.3)
        return self.page.evaluate("longestTask")


@contextmanager
def idle_tab(bench):
    """The page as a user finds it after reading the example: Python loaded, and the site stored."""
    with bench.profile() as page:
        page.add_init_script(path=Path(__file__).parent / "pages/timing.js")
        page.goto(bench.site_url)
        expect(page.locator("#offline")).to_be_visible(timeout=60_000)
        yield Tab(page)


def paste_on_loading(bench, text):
    """Milliseconds for a paste that comes the moment Python has loaded, and so before any rehearsal."""
    with bench.profile() as page:
        page.add_init_script(path=Path(__file__).parent / "pages/timing.js")
        page.add_init_script(
            f"addEventListener('DOMContentLoaded', () => pasteOnceLoaded({json.dumps(text)}))"
        )
        page.goto(bench.site_url)
        elapsed, error = page.evaluate("pasted")
        assert not error, error
        return elapsed


def process_ms(*words, **options):
    start = time.perf_counter()
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL, **options)
    return 1000 * (time.perf_counter() - start)


@cache
def installed_command(bench):
    """A function that times `judge-gap` as users get it: from the wheel, with its templates compiled."""
    target = bench.folder / "installed"
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--target", target, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    environment = os.environ | {"PYTHONPATH": str(target)}
    command = sys.executable, target / "bin/judge-gap"
    return lambda *words, **variables: process_ms(*command, *words, env=environment | variables)


def as_jsonl(columns):
    return "".join(
        json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in zip(*columns.values(), strict=True)
    )


def as_xlsx(columns):
    from openpyxl import Workbook

    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [list(columns), *zip(*columns.values(), strict=True)]:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def for_every_view(rows, columns=10, **options):
    """Pairwise verdicts in both orders, from two judges: a table that every view has something to say of."""
    draw, table = random.Random(rows), synthetic_columns(rows, columns - 2, **options)
    for name in ("judge_swapped", "judge_v2"):
        table[name] = [cell if draw.random() < 0.85 else 1 - cell for cell in table["judge"]]
    for name in ("judge", "human", "judge_swapped", "judge_v2"):
        table[name] = ["BA"[cell] for cell in table[name]]
    return table


def shapes():
    """A title, a file name and its bytes."""
    for rows in (40, 2000, 20_000):
        yield f"{rows:,} rows", "table.csv", csv_of(**for_every_view(rows)).encode()
    yield "2,000 rows, 200 columns", "wide.csv", csv_of(**for_every_view(2000, 200)).encode()
    yield "2,000 rows, long cells", "long.csv", csv_of(**for_every_view(2000, cell_length=3000)).encode()
    yield "20,000 rows, JSON Lines", "table.jsonl", as_jsonl(for_every_view(20_000)).encode()
    yield "20,000 rows, xlsx", "table.xlsx", as_xlsx(for_every_view(20_000))
