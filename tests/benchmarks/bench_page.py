"""From a paste, a changed setting or another view to the result on screen; tasks and memory."""

from pathlib import Path
from statistics import median

from tests.benchmarks.harness import Measure
from tests.benchmarks.tables import synthetic_columns, synthetic_table, table_with_shared_items
from tests.benchmarks.using import idle_tab, paste_on_loading
from tests.support import csv_of

ROUNDS = 9
#: Floors allowed for the first time in each view. Afterwards all have 4.
FIRST_TIME = {"taxonomy": 6, "plan": 10, "estimate": 6, "calibration": 6, "agreement": 6}


def run(bench):
    # Each round has every measure and a floor, so that a busy spell slows all.
    rounds = [one_round(bench, seed) for seed in range(ROUNDS)]
    times = {name: [each[name] for each in rounds] for name in rounds[0]}
    floor = median(times["floor"])

    def floors(name, times, at_most):
        basis = f"{median(times):.0f} ms ({min(times):.0f} to {max(times):.0f}), floor {floor:.1f} ms"
        return Measure(name, median(times) / floor, "floors", at_most=at_most, basis=basis)

    yield floors("Paste of 20,000 rows, the first of a visit", times["paste"], 8)
    yield floors("Paste of 20,000 rows, a later one", times["later paste"], 8)
    yield floors("Paste of 20,000 rows with shared items", times["shared items"], 8)
    yield floors("That paste right after loading, before any rehearsal", times["unrehearsed"], 12)
    yield floors("A changed setting", times["setting"], 4)
    yield floors("A changed role, with the table of columns open", times["role"], 4)
    for view, allowed in FIRST_TIME.items():
        yield floors(f"To {view}, the first time", times[view], allowed)
    for view in [*FIRST_TIME, "gap"]:
        yield floors(f"To {view}, again", times[f"{view} again"], 4)
    (longest, memory), (longest_too, most_memory) = large_file(bench, 10), large_file(bench, 1)
    longest = max(longest, longest_too, *times["longest task"])
    yield Measure("Longest main-thread task (0: under 50)", longest, "ms", at_most=100)
    view, longest = max(wide_table(bench).items(), key=lambda each: each[1])
    yield Measure("The same, with 200 columns", longest, "ms", at_most=100, basis=f"in {view}")
    yield from (memory, most_memory)


def one_round(bench, seed):
    return one_visit(bench, seed) | {
        "shared items": shared_items(bench, seed),
        "unrehearsed": paste_on_loading(bench, table_with_shared_items(seed=seed)),
        "floor": bench.time("")[1],
    }


def one_visit(bench, seed):
    with idle_tab(bench) as tab:
        times = {"paste": tab.paste(synthetic_table(seed=seed))}
        times["setting"] = tab.choose('[data-setting="treat"][data-key="turns"]', "categories")
        times |= {view: tab.go(view) for view in FIRST_TIME}
        times |= {f"{view} again": tab.go(view) for view in [*FIRST_TIME, "gap"]}
        times["role"] = tab.choose('[aria-label="The role of confidence"]', "skip")
        longest = tab.longest_task
        times["later paste"] = tab.paste(synthetic_table(seed=seed + ROUNDS))
        return times | {"longest task": max(longest, tab.longest_task)}


def shared_items(bench, seed):
    with idle_tab(bench) as tab:
        return tab.paste(table_with_shared_items(seed=seed))


def wide_table(bench):
    """The longest task as the views are shown, and its folds are filled."""
    with idle_tab(bench) as tab:
        tab.paste(synthetic_table(2000, 200))
        longest = {"the paste": tab.longest_task}
        for view in ("report", *FIRST_TIME, "gap"):
            tab.page.evaluate("longestTask = 0")
            tab.go(view)
            longest[view] = tab.longest_task
        tab.page.evaluate("longestTask = 0")
        tab.page.get_by_text("Change how the table is read").click()
        return longest | {"the table of columns": tab.longest_task}


def large_file(bench, emoji_every):
    """A curly quote doubles the room that Python needs for a response, and an emoji doubles it again."""
    small, large = bench.folder / "small.csv", bench.folder / "large.csv"
    small.write_text(synthetic_table(40), "utf-8")
    columns = synthetic_columns(cell_length=2450)
    columns["response"] = [
        f"{text} That’s it{'' if row % emoji_every else ' 🙂'}"
        for row, text in enumerate(columns["response"])
    ]
    large.write_text(csv_of(**columns), "utf-8")
    size = large.stat().st_size
    with idle_tab(bench) as tab:
        tab.open(small)  # loads the libraries for files
        idle = renderer_bytes(tab.page, "VmRSS")
        elapsed = tab.open(large)
        growth = renderer_bytes(tab.page, "VmHWM") - idle
        basis = f"{growth / 1e6:.0f} MB for {size / 1e6:.0f} MB, in {elapsed / 1000:.1f} s"
        return tab.longest_task, Measure(
            f"Peak memory above idle, an emoji in 1 response of {emoji_every}",
            growth / size,
            "x the file",
            at_most=6,
            basis=basis,
        )


def renderer_bytes(page, field):
    """Of the largest renderer, which holds the page and its worker. Linux only."""
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    statuses = [
        Path(f"/proc/{each['id']}/status").read_text() for each in processes if each["type"] == "renderer"
    ]
    return 1024 * max(int(status.split(f"{field}:")[1].split()[0]) for status in statuses)
