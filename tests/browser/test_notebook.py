"""A result in a notebook's page: neither restyles the other."""

import re

import pytest

import judge_gap
from tests.support import MARKUP, grouped

TABLE = grouped("tone", {MARKUP: (50, 25, 5, 20), "$a$": (50, 5, 5, 40)})
#: Rules of the kinds that notebooks have.
HOST = """<style>
html { font-size: 10px; }
body { color: #eee; background: #111; font: italic 13px cursive; text-align: right; }
.host .out table { table-layout: fixed; margin: auto; border: 3px solid; font-size: 9px; }
.host .out tbody tr:nth-child(odd) { background: #333; }
.host .out td { text-align: center; padding: 2em; }
.host .out :not(pre) > code { background: #444; color: red; }
.host h2, .host p, .note { margin: 4em; color: red; }
</style>"""
OTHERS = "<h2>a</h2><p class='answer note'>b <code>c</code></p><table><tr><td>d</table><details></details>"
STYLES = """([selector, names]) => [...document.querySelectorAll(selector)].map((element) => {
  const style = getComputedStyle(element);
  return Object.fromEntries((names ?? [...style]).map((name) => [name, style.getPropertyValue(name)]));
})"""
LOOKS = (
    *("color", "background-color", "font-size", "font-family", "font-style", "font-weight", "text-align"),
    *("padding-left", "margin-top", "border-top-width", "display", "table-layout", "fill", "stroke"),
)


@pytest.fixture
def blank(browser):
    with browser.new_page() as page:
        yield page


def notebook(output, *, dark=False):
    theme = f'data-jp-theme-light="{str(not dark).lower()}"'
    cells = f'<div id="others">{OTHERS}</div><div class="out">{output}</div>'
    return f'<!doctype html>{HOST}<body class="host" {theme}>{cells}'


def looks(page, selector):
    return page.evaluate(STYLES, [selector, LOOKS])


def test_a_result_styles_nothing_outside_itself(blank):
    def outside(output):
        blank.set_content(notebook(output))
        return blank.evaluate(STYLES, ["#others, #others *", None]), looks(blank, "html, body")

    assert outside(judge_gap.gap(TABLE)._repr_html_()) == outside("")
    blank.set_content(judge_gap.gap(TABLE)._repr_html_())
    selectors = blank.evaluate("""() => {
      const within = (rules) => [...rules].flatMap((r) => r.media ? within(r.cssRules) : [r.selectorText]);
      return within(document.styleSheets[0].cssRules);
    }""")
    assert len(selectors) > 100
    assert all(".judge-gap" in selector for selector in selectors)


@pytest.mark.parametrize("dark", [False, True])
def test_a_result_looks_as_in_the_page_and_follows_the_notebooks_theme(blank, dark):
    result = judge_gap.gap(TABLE)
    blank.emulate_media(color_scheme="dark" if dark else "light")
    blank.set_content(result.to_html())
    own, (paper,) = looks(blank, "main :not(h1)"), looks(blank, "body")
    blank.emulate_media(color_scheme="light" if dark else "dark")
    blank.set_content(notebook(result._repr_html_(), dark=dark))
    assert looks(blank, ".styled *") == own
    assert looks(blank, ".judge-gap")[0]["background-color"] == paper["background-color"]
    assert blank.locator("figure svg").first.is_visible()
    assert (blank.locator("img").count(), "<img src=x" in blank.inner_text(".out")) == (0, True)
    assert blank.inner_text(".out").count("On 200 rows") == 1


def test_without_its_styles_a_result_is_its_headline(blank):
    result = judge_gap.gap(TABLE)
    blank.set_content(re.sub("<style>.*?</style>", "", result._repr_html_(), flags=re.DOTALL))
    assert blank.inner_text("body").strip() == result.headline


def test_only_the_first_rows_are_displayed(blank):
    blank.set_content(judge_gap.rows(TABLE)._repr_html_())
    assert (blank.locator("h2").count(), "and 30 rows more" in blank.inner_text("body")) == (10, True)
