import csv
import io

from playwright.sync_api import expect

from tests.browser.steps import paste, saved, settle
from tests.support import csv_of

#: Two agreements, three misses and a false alarm.
COLUMNS = {
    "id": list("abcdef"),
    "prompt": ["Why is it?", "How?", "Why not?", "Why now?", "When?", "Who?"],
    "response": ["fine", "bad", "made up", "invented", "=curt", "good"],
    "judge": ["pass", "fail", "pass", "pass", "pass", "fail"],
    "human": ["pass", "fail", "fail", "fail", "fail", "pass"],
}


def test_from_a_count_to_a_review_and_back_by_keyboard(page, site_url):
    page.goto(site_url)
    paste(page, csv_of(**COLUMNS))
    page.get_by_test_id("cell-b").click()
    rows, reviewed = page.locator(".row"), page.get_by_test_id("reviewed")
    expect(rows.locator("h2")).to_contain_text(["Row 4", "Row 5", "Row 6"])

    page.keyboard.type("njrinvents facts\njrInvents facts\nl")
    expect(reviewed).to_contain_text("the judge was wrong on 2 and the label on 1")
    page.keyboard.type("/curt")
    expect(rows.locator("mark")).to_have_text(["curt"])
    assert "curt" not in page.url
    page.reload()
    expect(rows.get_by_role("button", name="The label")).to_have_attribute("aria-pressed", "true")
    [row] = csv.DictReader(io.StringIO(saved(page, "Download CSV")))
    assert (row["response"], row["file_row"], row["review_blames"]) == ("'=curt", "6", "label")

    page.get_by_test_id("rows-search").fill("")
    page.locator("#rows-reason").select_option(label="invents facts")
    expect(rows).to_have_count(2)
    page.go_back()
    settle(page)
    expect(page.get_by_test_id("cell-b")).to_be_focused()
    expect(page.get_by_test_id("cell-b")).to_have_text("3")
    expect(page.locator("#result")).to_contain_text("the catch rate would be 33.3% (first labels: 25.0%)")


def test_the_keys_show_on_the_current_row_and_review_no_other(page, site_url):
    page.goto(site_url)
    paste(page, csv_of(**COLUMNS | {"response": ["A line.\n" * 60 + name for name in COLUMNS["id"]]}))
    page.get_by_test_id("cell-b").click()
    rows, keys = page.locator(".row"), page.locator(".row kbd:visible")
    given = page.locator('.row [aria-pressed="true"]')
    expect(rows).to_have_count(3)
    expect(keys).to_have_count(0)

    page.keyboard.type("jn")
    expect(keys).to_have_text(["J", "L"])
    rows.last.evaluate("row => row.scrollIntoView()")
    page.keyboard.type("j")
    expect(given).to_have_count(0)

    rows.first.evaluate("row => row.scrollIntoView()")
    page.keyboard.type("l")
    expect(given).to_have_count(1)
    expect(rows.first.get_by_role("button", name="The label")).to_have_attribute("aria-pressed", "true")
