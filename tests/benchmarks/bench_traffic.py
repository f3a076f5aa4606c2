"""A week of traffic in the page and the command: 200,000 judged rows against 20,000."""

from statistics import median

from playwright.sync_api import expect

from tests.benchmarks.bench_page import renderer_bytes
from tests.benchmarks.bench_plan import FRAMES
from tests.benchmarks.harness import Measure
from tests.benchmarks.traffic import traffic
from tests.benchmarks.using import idle_tab, installed_command

ROUNDS = 3
PATIENCE_MS = 120_000


def run(bench):
    first, tenth, week = (written(bench, rows) for rows in (40, 20_000, 200_000))

    def in_page(path):
        with idle_tab(bench) as tab:
            tab.go("plan")
            tab.open(first)  # loads whatever a file needs
            return tab.open(path)

    def in_command(path):
        return installed_command(bench)("plan", path, "--format", "csv")

    for where, plan, goal in (("page", in_page, 12), ("command", in_command, None)):
        small, large = map(median, zip(*((plan(tenth), plan(week)) for _ in range(ROUNDS)), strict=True))
        name, basis = f"A plan of 200,000 rows in the {where}", f"{large:.0f} ms against {small:.0f} ms"
        yield Measure(name, large / small, "x that of 20,000", at_most=goal, basis=basis)
    yield from the_loop(bench, written(bench, 200_000, response_length=350))


def written(bench, rows, **options):
    path = bench.folder / f"traffic-{rows}.csv"
    path.write_bytes(traffic(rows, **options).text.encode())
    return path


def the_loop(bench, path):
    """Near the limit of 100 MB: open, plan, label, estimate, look at the other views, and download."""
    with idle_tab(bench) as tab:
        page = tab.page
        tab.go("plan")
        times = {"open and plan": tab.open(path)}
        times["first row to label"] = tab.go("label") + until_visible(page, "label-row")
        frames = page.evaluate(FRAMES, 95)
        times |= {view: tab.go(view) for view in ("estimate", "gap", "taxonomy", "report", "plan")}
        with page.expect_download(timeout=PATIENCE_MS):
            page.get_by_role("button", name="Download the plan").click()
        longest, memory = tab.longest_task, renderer_bytes(page, "VmHWM")
    size = f"200,000 rows, {path.stat().st_size / 1e6:.0f} MB"
    for step, elapsed in times.items():
        yield Measure(f"{size}: {step}", elapsed / 1000, "s")
    yield Measure(f"{size}: the next row to label", frames, "frames", at_most=2, basis="worst of 95 keys")
    yield Measure(f"{size}: longest main-thread task (0: under 50)", longest, "ms", at_most=100)
    yield Measure(f"{size}: peak memory", memory / 1e6, "MB")


def until_visible(page, test_id):
    began = page.evaluate("performance.now()")
    expect(page.get_by_test_id(test_id)).to_be_visible(timeout=PATIENCE_MS)
    return page.evaluate("performance.now()") - began
