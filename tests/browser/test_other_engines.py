"""The main path in Firefox and WebKit."""

import json
import os
import time

import pytest

from tests.browser.engines import open_tab
from tests.browser.steps import PASTE
from tests.support import csv_of, grouped

TABLE = csv_of(**grouped("tone", {"warm": (50, 25, 5, 20), "cool": (50, 5, 5, 40)}))
COUNTS = '[..."abcd"].map((cell) => document.querySelector(`[data-testid=cell-${cell}]`)?.textContent).join()'
PATIENCE_SECONDS = 90


@pytest.fixture(params=["firefox", "webkit"])
def tab(request, playwright):
    with open_tab(playwright, request.param) as opened:
        if opened is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Could not install {request.param}")
        yield opened


def wait_for(tab, expression, expected):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while expected not in (found := str(tab.value_of(expression))):
        assert time.monotonic() < deadline, f"{found!r}, {tab.value_of(text_of('#notices'))}"
        time.sleep(0.1)
    return found


def text_of(selector):
    return f"document.querySelector('{selector}')?.innerText"


def test_paste_rows_reload_link_and_file(tab, site_url, tmp_path):
    tab.visit(site_url)
    wait_for(tab, "document.readyState", "complete")  # the driver of WebKit may return before the scripts run
    tab.value_of(f"({PASTE})(document.getElementById('table'), {json.dumps(TABLE)})")
    wait_for(tab, COUNTS, "100,30,10,60")
    wait_for(tab, text_of(".answer"), "bias associated with tone")

    tab.click("[data-testid=cell-c]")
    wait_for(tab, "document.querySelectorAll('#rows .row').length", "10")
    tab.value_of("history.back()")
    wait_for(tab, COUNTS, "100,30,10,60")
    tab.reload()
    wait_for(tab, COUNTS, "100,30,10,60")

    tab.click("#share")
    link = wait_for(tab, "document.getElementById('share-url').value", "link=")
    (file := tmp_path / "table.csv").write_bytes("judge;human\n1;1\n0;1\n".encode("utf-16"))
    tab.attach("#files", file)
    wait_for(tab, COUNTS, "1,0,1,0")
    tab.visit(link)
    wait_for(tab, COUNTS, "100,30,10,60")
