"""Every view, in the page and the command, on small, large and awkward tables. One run each."""

from tests.benchmarks.harness import Measure
from tests.benchmarks.using import VIEWS, idle_tab, installed_command, shapes
from tests.browser.steps import press

#: What the table of `for_every_view` leaves open.
OPTIONS = {"position": ["--swapped-names", "answer"], "compare": ["--against", "judge_v2"]}


def run(bench):
    command = installed_command(bench)
    for title, name, content in shapes():
        (file := bench.folder / name).write_bytes(content)
        with idle_tab(bench) as tab:
            tab.open(bench.folder / "table.csv")  # loads the libraries for files
            in_page = {"open": tab.open(file)}
            press(tab.page, "Keep judge")
            in_page |= {view: tab.go(view) for view in VIEWS[1:]}
            longest = tab.longest_task
        yield slowest(f"Page, {title}", in_page, bench.floor_ms, f"; longest task {longest:.0f} ms")
        whole = {view: command(view, file, "--judge", "judge", *OPTIONS.get(view, ())) for view in VIEWS}
        yield slowest(f"Command, {title}", whole, bench.floor_ms)


def slowest(name, times, floor, more=""):
    basis = ", ".join(f"{view} {elapsed / floor:.0f}" for view, elapsed in times.items())
    return Measure(f"{name}: the slowest", max(times.values()) / floor, "floors", basis=basis + more)
