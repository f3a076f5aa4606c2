"""`runtime.js` on hosts that fail in the usual ways, and the watch that every browser test keeps."""

import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from pack.server import Server
from tests.browser.steps import choose_files, expect_counts, open_view, paste

BOOT = """async () => {
  window.manifest = await (await fetch("manifest.json")).json();
  window.runtime = await import(`./${manifest.shell}runtime.js`);
  const progress = [];
  window.pyodide = await runtime.boot(manifest, location.href, (fraction) => progress.push(fraction));
  return progress;
}"""
IMPORT_LIBRARIES = """() => runtime.withExtras(pyodide, manifest, location.href, () =>
  pyodide.runPython("import chardet, python_calamine; chardet.__name__"))"""

FAILURES = {
    "dropped": lambda route: route.abort(),
    "missing": lambda route: route.fulfill(status=404),
    "a page in its place": lambda route: route.fulfill(body="<!doctype html>", content_type="text/html"),
}


@pytest.fixture
def manifest(built_site):
    return json.loads((built_site / "manifest.json").read_bytes())


@pytest.fixture
def blank(page, site_url):
    """An empty page at the site's address, so that only the test starts Python."""
    page.route(site_url, lambda route: route.fulfill(body="<!doctype html>", content_type="text/html"))
    page.goto(site_url)
    return page


def failure_of(page, script):
    return page.evaluate(
        f"Promise.resolve().then({script}).then(() => 'no failure', (error) => error.message)"
    )


@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("part", ["glue", "wasm", "stdlib", "packages"])
def test_a_failed_download_is_reported_with_its_name(blank, manifest, part, failure):
    path = manifest["core"][part]["path"]
    blank.route(f"**/{path}", FAILURES[failure])
    assert path in failure_of(blank, BOOT)


def test_an_interpreter_that_arrives_whole_but_does_not_compile_is_reported(blank, manifest):
    wasm = manifest["core"]["wasm"]
    blank.route("**/*.wasm", lambda route: route.fulfill(body=bytes(wasm["bytes"])))
    assert wasm["path"] in failure_of(blank, BOOT)


def test_python_starts_on_a_host_that_mislabels_webassembly(blank, built_site, manifest):
    wasm = built_site / manifest["core"]["wasm"]["path"]
    blank.route("**/*.wasm", lambda route: route.fulfill(path=wasm, content_type="application/octet-stream"))
    progress = blank.evaluate(BOOT)
    assert progress == sorted(progress)
    assert progress[0] < 1 == progress[-1]
    assert blank.evaluate("pyodide.runPython('import calc, numpy; int(numpy.arange(5).sum())')") == 10


def test_progress_follows_the_interpreters_bytes_on_a_slow_link(blank):
    link = blank.context.new_cdp_session(blank)
    link.send("Network.enable")
    speed = {"offline": False, "latency": 0, "downloadThroughput": 4e6, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", speed)
    progress = blank.evaluate(BOOT)
    assert max(later - earlier for earlier, later in pairwise(progress)) < 0.5
    assert progress[-1] == 1


def test_the_extras_load_on_a_second_try_and_only_once(blank):
    blank.evaluate(BOOT)
    blank.route("**/text.bundle", FAILURES["dropped"], times=1)
    assert "text.bundle" in failure_of(blank, IMPORT_LIBRARIES)
    assert blank.evaluate(IMPORT_LIBRARIES) == "chardet"
    blank.route("**/*", FAILURES["dropped"])
    assert blank.evaluate(IMPORT_LIBRARIES) == "chardet"


def test_a_paste_needs_no_extra_and_a_text_file_only_its_own(page, site_url):
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # which would store them all
    extras = re.compile(r"/(views|text|workbooks|rest)\.bundle")
    page.route(extras, FAILURES["dropped"])
    page.goto(site_url)
    paste(page, "judge_a,judge_b,human,topic\n" + "1,0,1,x\n" * 7 + "0,0,0,y\n" * 5)
    expect_counts(page, 7, 0, 0, 5)

    page.route("**/text.bundle", lambda route: route.continue_())
    table = "judge,human,note\n" + "1,0,été\n" * 3 + "0,1,Grüße\n" * 4
    choose_files(page, **{"table.csv": table.encode("cp1252")})
    expect_counts(page, 0, 3, 4, 0)

    page.route("**/views.bundle", lambda route: route.continue_())
    open_view(page, "agreement")
    expect(page.locator("#result")).to_contain_text("kappa")


def test_the_watch_sees_errors_and_other_origins(blank, faults, tmp_path):
    with Server(tmp_path, bare=True).in_background() as other:
        blank.evaluate("(url) => fetch(url, { mode: 'no-cors' }).then(() => {}, () => {})", other.url)
    with blank.expect_event("pageerror"):
        blank.evaluate("setTimeout(() => { throw new Error('on purpose') })")
    blank.evaluate("0")  # lets the context hear of it too
    assert [fault.split(":")[0] for fault in faults] == ["Request to another origin", "Page error"]
    faults.clear()


def test_the_policy_binds_the_pages_worker_on_a_host_with_no_headers(page, site_url, faults, tmp_path):
    with page.expect_worker() as started:
        page.goto(site_url)
    (tmp_path / "index.html").touch()
    with Server(tmp_path, bare=True).in_background() as other:
        attempt = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'blocked')"
        assert started.value.evaluate(attempt, other.url) == "blocked"
        assert not other.sent
    page.wait_for_timeout(1000)  # the log is passed on by the worker's own thread
    assert faults[0].startswith("Policy violation")
    faults.clear()
