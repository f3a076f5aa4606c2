"""However a pasted text travels to Python, it arrives as it was."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASTE, expect_counts, paste, settle
from tests.support import csv_of, grouped

TONES = {"grüßt 🙂": (50, 25, 5, 20), "冷たい": (50, 5, 5, 40)}


def expect_tones(page):
    expect_counts(page, 100, 30, 10, 60)
    expect(page.locator(".answer")).to_contain_text("grüßt 🙂")


@pytest.mark.parametrize("note", ["whole", "half \ud83d"], ids=["whole", "half an emoji"])
def test_letters_beyond_ascii(page, site_url, note):
    page.goto(site_url)
    text = csv_of(**grouped("tone", TONES), note=[note] * 200)
    page.get_by_test_id("table-input").evaluate(f"(box) => ({PASTE})(box, {json.dumps(text)})")
    expect_tones(page)


def test_a_very_long_paste_is_kept_as_a_file(page, site_url):
    page.goto(site_url)
    paste(page, csv_of(**grouped("tone", TONES), note=["\x01\x02" + "x" * 51_000] * 200))
    expect_tones(page)
    expect(page.locator("#sources")).to_contain_text("kB")
    page.reload()
    settle(page)
    expect_tones(page)
