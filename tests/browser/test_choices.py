"""A choice stays with its rater and its table, and reaches no other."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_files, expect_counts, give_role, open_view, paste, press, settle
from tests.calc.read.reading import COUNTS, HUMAN, IDS, JUDGE, table, worded
from tests.judge_gap.test_files import xlsx
from tests.support import csv_of

SIDES_SWAPPED, JUDGE_FLIPPED = (4, 2, 3, 1), (2, 1, 4, 3)
SWAP = "Swap pass and fail for the judge"


@pytest.fixture
def page(page, site_url):
    page.goto(site_url)
    return page


def set_threshold(page, side, value):
    settle(page)
    field = page.get_by_test_id("reading").locator("[data-setting=threshold]").nth(side)
    field.fill(value)
    field.press("Enter")
    settle(page)


def join(page, **files):
    page.get_by_role("button", name="Join a table").click()
    choose_files(page, **files)


def rows(name, values):
    return [["id", name], *zip(IDS, values, strict=True)]


def test_a_threshold_stays_with_its_judge_when_another_is_picked(page):
    scores = {"judge_p": worded(JUDGE, 0.9, 0.1), "judge_stars": worded(JUDGE, 5, 2)}
    paste(page, csv_of(**scores, human=worded(HUMAN, 4, 1)))
    press(page, "Keep judge_p")
    press(page, "Keep 0.5")
    press(page, "Keep 3")
    press(page, SWAP)
    expect_counts(page, *JUDGE_FLIPPED)
    press(page, "judge_stars")
    expect(page.get_by_test_id("proposal")).to_contain_text("Scores of 4 or more pass")
    expect_counts(page, *COUNTS)
    set_threshold(page, 0, "2")  # every row passes, and the humans' labels stay
    expect_counts(page, 6, 4, 0, 0)
    press(page, "judge_p")
    expect_counts(page, *JUDGE_FLIPPED)
    expect(page.get_by_test_id("proposal")).to_have_count(0)


def test_adopting_a_threshold_moves_the_judges_alone(page):
    paste(page, table((5, 3), (5, 3)))
    press(page, "Keep 4")
    open_view(page, "calibration")
    press(page, "Adopt 3")
    open_view(page, "gap")
    expect_counts(page, 6, 4, 0, 0)


def test_a_joined_file_keeps_the_sheet_and_the_choices_and_takes_none_of_them(page):
    book = xlsx(March=rows("score", worded(HUMAN, 0.8, 0.3)), April=rows("score", worded(JUDGE, 0.9, 0.1)))
    choose_files(page, **{"runs.xlsx": book})
    page.get_by_test_id("error").get_by_label("Read").select_option("April")
    press(page, "Keep 0.5")
    join(page, **{"labels.csv": csv_of(id=IDS, score=worded(HUMAN, 5, 1)).encode()})
    expect(page.get_by_test_id("proposal")).to_contain_text("scores from 1 to 5")
    expect_counts(page, *COUNTS)
    press(page, "Keep 4")
    press(page, "Swap the sides")
    expect_counts(page, *SIDES_SWAPPED)
    expect(page.get_by_test_id("proposal")).to_have_count(0)


def test_a_swap_stays_with_its_file_and_can_be_taken_back(page):
    paste(page, csv_of(id=IDS, verdict=JUDGE, human=HUMAN))
    press(page, SWAP)
    join(page, **{"topics.csv": csv_of(id=IDS, topic=["law", "art"] * 5).encode()})
    expect(page.locator("#result")).to_contain_text("Joined the files")
    expect_counts(page, *JUDGE_FLIPPED)
    press(page, SWAP)
    expect_counts(page, *COUNTS)


def test_the_sheet_can_be_changed_and_two_sheets_joined(page):
    choose_files(page, **{"book.xlsx": xlsx(Sheet1=rows("verdict", JUDGE), Sheet2=rows("verdict", HUMAN))})
    page.get_by_test_id("error").get_by_label("Read").select_option("Sheet1")
    expect(page.get_by_test_id("error")).to_contain_text("passes 7 of 10")
    page.get_by_label("sheet:").select_option("Sheet2")
    expect(page.get_by_test_id("error")).to_contain_text("passes 6 of 10")
    page.get_by_label("sheet:").select_option("Sheet1 joined with Sheet2")
    expect_counts(page, *COUNTS)


def test_two_files_the_wrong_way_round(page):
    files = {"a.csv": csv_of(id=IDS, verdict=HUMAN), "b.csv": csv_of(id=IDS, verdict=JUDGE)}
    choose_files(page, **{name: text.encode() for name, text in files.items()})
    expect_counts(page, *SIDES_SWAPPED)
    page.get_by_test_id("reading").get_by_label("judge:").select_option("human.verdict")
    expect_counts(page, *COUNTS)
    press(page, "Swap the sides")
    expect_counts(page, *SIDES_SWAPPED)


def test_a_choice_after_swapping_the_sides_is_not_swapped_too(page):
    paste(page, table(other=[1] * 9 + [0]))
    press(page, "Swap the sides")
    expect_counts(page, *SIDES_SWAPPED)
    give_role(page, "other", "judge")  # against the column named judge
    expect_counts(page, 7, 2, 0, 1)


@pytest.mark.parametrize("way", ["typed over", "JSON"])
def test_another_table_starts_without_the_old_ones_choices(page, way):
    paste(page, table())
    press(page, SWAP)
    box = page.get_by_test_id("table-input")
    if way == "JSON":
        paste(page, json.dumps([{"judge": "pass", "human": "fail"}]))
    else:
        box.press("Control+a")
        box.press_sequentially("judge,human\npass,fail")
    expect_counts(page, 0, 1, 0, 0)


def test_rows_pasted_at_the_end_are_added_and_a_table_replaces(page):
    paste(page, table().strip())
    press(page, SWAP)
    page.get_by_test_id("table-input").press("Control+End")
    paste(page, "fail,pass\nfail,pass\n")
    expect_counts(page, 4, 1, 4, 3)
    paste(page, "pass,fail")
    expect_counts(page, 4, 1, 4, 4)
    paste(page, "gpt4,label\npass,fail\n")
    expect_counts(page, 0, 1, 0, 0)


def test_compare_takes_the_first_file_for_the_old_judge(page):
    open_view(page, "compare")
    old, new, labels = (csv_of(id=IDS, verdict=side).encode() for side in (JUDGE, HUMAN, HUMAN))
    choose_files(page, **{"a.csv": old, "b.csv": new})
    expect(page.get_by_test_id("error")).to_contain_text(
        "“a.csv” is read as the old judge and “b.csv” as the new"
    )
    join(page, **{"c.csv": labels})
    expect(page.locator(".answer")).to_contain_text("fixes 5 and breaks 0")
    expect(page.get_by_test_id("proposal")).to_have_count(0)
    press(page, "Swap them")
    expect(page.locator(".answer")).to_contain_text("fixes 0 and breaks 5")
