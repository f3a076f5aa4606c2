import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from judge_gap.pages import REFERENCE
from judge_gap.rendering.listings import LISTINGS
from tests.browser.steps import choose_files, open_view, paste, settle, share
from tests.support import shared_file

SCREENS = pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
OPEN_FOLDS = "document.querySelectorAll('details').forEach((fold) => { fold.open = true })"


def problems(page, state):
    """axe-core's violations, and any sideways scroll of the whole page."""
    page.evaluate(OPEN_FOLDS)
    violations = Axe().run(page).response["violations"]
    found = [f"{state}: {each['id']} at {each['nodes'][0]['html'][:200]}" for each in violations]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append(f"{state}: wider than the screen")
    return found


@SCREENS
def test_every_view_and_state(new_page, site_url, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto(site_url)
    found = []
    for name in [*LISTINGS, *REFERENCE, "gap"]:
        open_view(page, name)
        found += problems(page, name)
    page.get_by_role("button", name="Type four counts").click()
    share(page)
    found += problems(page, "counts and link")
    page.get_by_test_id("cell-b").click()
    expect(page.locator("#rows .row").first).to_be_visible()
    found += problems(page, "rows")
    page.keyboard.press("Escape")
    paste(page, "judge,human\n" + "FACT,FACT\nMYTH,MYTH\nRUMOUR,MYTH\n" * 3)
    expect(page.get_by_test_id("error")).to_be_visible()
    found += problems(page, "question")
    paste(page, "id,score,human\n1,5,pass\n2,1,fail\n3,ERROR,fail\n")
    expect(page.get_by_test_id("proposal")).to_be_visible()
    assert found + problems(page, "proposal") == []


@SCREENS
@pytest.mark.parametrize(
    ("file", "views"),
    [
        ("hanna.csv", ["gap", "rows", "scores", "systems"]),
        ("pandalm-pairs.csv", ["gap", "rows", "scores", "systems"]),
        ("xstest-llama2.csv", ["gap", "scores"]),
    ],
)
def test_the_views_of_a_real_table(new_page, site_url, scheme, width, file, views):
    table = shared_file(f"data/{file}").read_bytes()
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto(site_url)
    choose_files(page, **{file: table})
    expect(page.locator("#legend")).to_be_visible()
    found = []
    for name in views:
        open_view(page, name)
        found += problems(page, name)
    assert found == []


def test_the_check_sees_a_fault(page, site_url):
    page.goto(site_url)
    settle(page)
    page.evaluate("document.querySelector('label[for=table]').remove()")
    page.evaluate("document.querySelector('#table').placeholder = ''")
    assert problems(page, "unlabelled")[0].startswith("unlabelled: label")


def test_the_main_path_by_keyboard_alone(page, site_url):
    def tab_to(control):
        for _ in range(80):
            page.keyboard.press("Tab")
            if control.evaluate("(element) => element === document.activeElement"):
                return
        pytest.fail("Tab never gets there")

    page.goto(site_url)
    tab_to(page.get_by_test_id("table-input"))
    page.keyboard.type("judge,human\n1,0\n0,0")
    expect(page.locator("#announcer")).to_contain_text("On 2 rows")
    tab_to(page.get_by_test_id("cell-b"))
    page.keyboard.press("Enter")
    expect(page.locator("#rows .row")).to_have_count(1)
    page.keyboard.press("Escape")
    tab_to(page.get_by_role("navigation").get_by_role("link", name="Agreement", exact=True))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
