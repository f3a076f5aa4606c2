"""What benchmarks share. Each `bench_NAME.py` has a `run(bench)` that yields `Measure`s:

def run(bench):
    yield bench.in_floors("Split 20,000 rows", "text.split()", text=synthetic_table(), at_most=2)
"""

import json
import os
import tempfile
import textwrap
import time
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from pack.assemble import build_site
from pack.cache import read_files, under, write_files
from pack.server import Server
from tests.benchmarks.stock import stock_files
from tests.benchmarks.tables import synthetic_table
from tests.chromium import launch_options

SETTLING_SECONDS = 2  # a browser that has just started is still busy with itself
LONG_AGO = 1_600_000_000


@dataclass(frozen=True)
class Measure:
    """One row of the table. `basis` gives the raw figures behind the value."""

    name: str
    value: float
    unit: str
    _: KW_ONLY
    at_most: float | None = None
    at_least: float | None = None
    basis: str = ""

    @property
    def met(self):
        under_ceiling = self.at_most is None or self.value <= self.at_most
        return under_ceiling and (self.at_least is None or self.value >= self.at_least)

    def row(self):
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        goal = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        met = ("yes" if self.met else "NO") if goal else ""
        return self.name, f"{self.value:.2f} {self.unit}", goal, met, self.basis


class Bench:
    """Nothing is built or started until a benchmark asks for it."""

    def __init__(self, stack):
        self.stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    @cached_property
    def server(self):
        """A host that sets no headers, with the built site at `site/` and the baselines beside it."""
        served = self.folder / "served"
        build_site(served / "site")
        write_files(served, read_files(Path(__file__).with_name("pages")) | under("stock", stock_files()))
        # Browsers cache a file with no headers for a tenth of its age, so a new one would count as uncached.
        for file in served.rglob("*"):
            os.utime(file, (LONG_AGO, LONG_AGO))
        return self.stack.enter_context(Server(served, bare=True).in_background())

    @property
    def site_url(self):
        return f"{self.server.url}site/"

    @cached_property
    def playwright(self):
        return self.stack.enter_context(sync_playwright())

    @contextmanager
    def profile(self, **context_options):
        """A blank page in a browser of its own, with a new and settled profile on disk."""
        with tempfile.TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as folder:
            options = launch_options(self.playwright) | context_options
            with self.playwright.chromium.launch_persistent_context(folder, **options) as context:
                page = context.pages[0]
                page.goto(f"{self.server.url}lab.html")  # starts the network and cache services
                time.sleep(SETTLING_SECONDS)
                yield page

    @cached_property
    def floor_ms(self):
        """The median of five `csv.reader` passes over 20,000 rows by 10 columns, in the shipped runtime."""
        return self.time("")[1]

    def time(self, code, setup="", *, repeats=5, **names):
        """Milliseconds of each run of `code`, and the floor, in one new worker on the shipped runtime.

        `setup` runs untimed before each run. `names` are JSON values that both see as globals.
        """
        job = {"code": textwrap.dedent(code), "setup": textwrap.dedent(setup), "names": names}
        job |= {"repeats": repeats, "floor_table": synthetic_table()}
        request = {"argument": json.dumps(job)}
        with self.profile() as page:
            result = json.loads(page.evaluate("inWorker", request))
        return result["times"], median(result["floor"])

    def in_floors(self, name, code, setup="", *, at_most=None, **options):
        """The median time of `code`, as a multiple of the floor. The options are those of `time`."""
        times, floor = self.time(code, setup, **options)
        basis = f"{median(times):.0f} ms (first run {times[0]:.0f}), floor {floor:.1f} ms"
        return Measure(name, median(times) / floor, "floors", at_most=at_most, basis=basis)


@contextmanager
def open_bench():
    with ExitStack() as stack:
        yield Bench(stack)
