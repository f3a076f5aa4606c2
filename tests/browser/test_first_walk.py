"""A newcomer's way from a judge's verdicts to a report, by what each result says to do next."""

import re

from playwright.sync_api import expect

from tests.browser.steps import expect_counts, open_view, paste, saved, settle, share
from tests.browser.test_label_trip import TABLE, label
from tests.support import csv_of


def follow(page, text):
    page.locator(".next").get_by_text(text).click()
    settle(page)


def expect_marked(page, *titles):
    expect(page.locator('nav [data-applies="true"]')).to_have_text(list(titles))


def test_from_verdicts_alone_to_a_report_and_a_link(page, new_page, site_url):
    page.goto(site_url)
    settle(page)
    expect_marked(page)
    paste(page, TABLE)
    expect_marked(page, "Plan", "Label", "Report")
    estimates = page.get_by_role("navigation").get_by_role("link", name="Estimates")
    expect(estimates).to_have_accessible_description(re.compile("Nothing for this table.*human labels"))

    follow(page, "Plan which rows to label")
    page.get_by_label("Labels", exact=True).fill("20")  # and no Enter
    follow(page, "label them here")
    expect(page.get_by_test_id("label-progress")).to_contain_text("0 of 20")
    label(page, 20)
    expect(estimates).to_have_attribute("data-applies", "true")
    follow(page, "read the estimates")
    expect(page.locator(".answer")).to_contain_text("For all 120 rows, from 20 labels")

    page.locator(".next .count").click()
    page.get_by_role("button", name="The judge").first.click()
    follow(page, "save the report")
    page.get_by_label("Judge", exact=True).fill("Support judge")
    assert "Support judge" in saved(page, "Save as HTML")

    reader = new_page()
    reader.goto(share(page))
    expect(reader.locator(".answer")).to_contain_text("going by 20 labels")
    expect(reader.locator('nav [href*="#/rows"]')).to_have_attribute("data-applies", "false")


def test_a_row_to_label_keeps_its_line_breaks(page, site_url):
    page.goto(site_url)
    paste(page, csv_of(judge="10", response=["One.\nTwo.", "Three.\nFour."]))
    open_view(page, "label")
    expect(page.get_by_test_id("label-row")).to_be_visible()
    assert "\n" in page.locator(".desk dd").last.inner_text()


def test_one_threshold_settles_both_sides(page, site_url):
    page.goto(site_url)
    paste(page, csv_of(judge="12345" * 2, human="3" * 5 + "12345"))
    open_view(page, "rows")
    expect(page.get_by_test_id("proposal")).to_have_count(1)
    open_view(page, "gap")
    page.get_by_label("The lowest score that passes").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("proposal")).to_have_count(0)
    expect_counts(page, 6, 0, 2, 2)


def test_a_bad_value_keeps_the_view_when_a_link_sends_it(page, site_url):
    page.goto(site_url)
    paste(page, TABLE)
    open_view(page, "plan")
    page.get_by_label("Labels", exact=True).fill("twenty")
    follow(page, "label them here")
    expect(page.locator(".bad-value")).to_be_visible()
    expect(page).to_have_url(re.compile("#/plan"))
    follow(page, "label them here")  # the message was seen, so this one counts
    expect(page.get_by_test_id("label-progress")).to_contain_text("0 of 100")
