"""A large table that only the judge has seen: open it, plan, label, reload, estimate and download."""

import csv
import io

from playwright.sync_api import expect

from tests.benchmarks.traffic import by_hand, traffic
from tests.browser.steps import choose_files, open_view, paste, saved, settle, share
from tests.support import csv_of

#: Past 46,341, the square of a count no longer fits in the 32 bits that numpy has in the browser.
ROWS = 60_000
LONG = {"timeout": 120_000}
#: Keeps what the page sends to its worker, and each step that it says it is at.
SPY = """
window.sent = [];
window.steps = new Set();
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const stores = (message.add ?? []).map(({ store }) => store ?? "tables");
  sent.push({ stores, size: JSON.stringify(message.request)?.length });
  post.call(this, message);
};
new MutationObserver(() => {
  const panel = document.getElementById("working");
  if (panel && !panel.hidden) steps.add(panel.textContent.trim());
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def label_next(page, truth, ids, how_many):
    for _ in range(how_many):
        expect(page.get_by_test_id("label-row")).to_be_visible(**LONG)
        order = page.locator(".desk dd").first.inner_text().split()[2].rstrip(":")
        page.keyboard.press(truth[ids[int(order)]][0])


def test_the_loop_on_a_large_table(page, site_url):
    week = traffic(ROWS, response_length=20)
    page.add_init_script(SPY)
    page.goto(f"{site_url}#/plan")
    choose_files(page, **{"week.csv": week.text.encode()})
    expect(page.locator(".answer")).to_contain_text(f"for all {ROWS:,} rows", **LONG)
    assert page.evaluate("[...steps]")
    expect(page.get_by_test_id("working")).to_be_hidden()

    open_view(page, "label")
    label_next(page, week.truth, week.columns["id"], 70)  # more than the first batch of texts
    page.reload()
    expect(page.get_by_test_id("label-progress")).to_have_text("70 of 100 labelled", **LONG)
    label_next(page, week.truth, week.columns["id"], 30)
    expect(page.get_by_test_id("label-done")).to_be_visible()

    rows = list(csv.DictReader(io.StringIO(saved(page, "Download the table with these labels"), newline="")))
    assert [row["id"] for row in rows] == week.columns["id"]
    assert [row["human"] == week.truth[row["id"]] for row in rows if row["plan_order"]] == [True] * 100
    open_view(page, "estimate")
    for value in by_hand(rows).values():
        expect(page.locator("#result")).to_contain_text(f"{100 * abs(value):.1f}")
    expect(page.get_by_test_id("working")).to_be_hidden()
    open_view(page, "gap")
    assert len(share(page)) < 2000
    expect(page.get_by_test_id("error")).to_have_count(0)

    sent = page.evaluate("sent")
    stores = [store for message in sent for store in message["stores"]]
    assert (stores.count("tables"), stores.count("plans")) == (1, 1)
    assert max(message["size"] or 0 for message in sent) < 2000
    assert [message["stores"] for message in sent[-3:]] == [[]] * 3


def test_a_short_answer_shows_no_progress(page, site_url):
    page.add_init_script(SPY)
    page.goto(site_url)
    paste(page, csv_of(judge="1100", human="1010"))
    expect(page.get_by_test_id("working")).to_be_hidden()
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so that a busy machine does not make short work long
    page.evaluate("steps.clear()")
    page.evaluate("location.hash = '/plan'")
    expect(page.locator(".answer")).to_contain_text("Label 4 rows")
    page.clock.resume()
    page.clock.run_for(2000)
    settle(page)
    assert page.evaluate("[...steps]") == []
