"""What `build.py` writes, and the headers that it is served with."""

import html
import json
import re
import tomllib
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from pack.assemble import build_site
from pack.cache import ROOT, digest, read_files
from pack.policy import ASSET_HEADERS, HEADERS, POLICY
from pack.server import Server


@pytest.fixture
def manifest(built_site):
    return json.loads((built_site / "manifest.json").read_bytes())


def test_the_policy_allows_no_other_origin_and_no_inline_code():
    directives = {name: sources for name, *sources in map(str.split, POLICY.split(";"))}
    assert directives["default-src"] == directives["form-action"] == directives["base-uri"] == ["'none'"]
    assert directives["script-src"] == ["'self'", "'wasm-unsafe-eval'"]
    allowed = {source for sources in directives.values() for source in sources}
    assert allowed == {"'none'", "'self'", "'wasm-unsafe-eval'", "blob:", "data:"}


def test_the_page_carries_the_policy(built_site):
    page = (built_site / "index.html").read_text("utf-8")
    tag = re.search(r'<meta http-equiv="Content-Security-Policy" content="([^"]*)"', page)
    assert html.unescape(tag[1]) == POLICY
    assert tag.start() < page.index("<script")


def test_netlify_and_serve_send_the_same_headers(built_site, manifest):
    netlify = tomllib.loads((ROOT / "netlify.toml").read_text("utf-8"))
    rules = {rule["for"]: rule["values"] for rule in netlify["headers"]}
    assert rules == {"/*": HEADERS, "/assets/*": ASSET_HEADERS}
    with Server(built_site).in_background() as server:
        page, wasm = urlopen(server.url), urlopen(server.url + manifest["core"]["wasm"]["path"])
        with page, wasm:
            assert (HEADERS | {"Cache-Control": "no-cache"}).items() <= dict(page.headers).items()
            assert (HEADERS | ASSET_HEADERS).items() <= dict(wasm.headers).items()
            assert wasm.headers["Content-Type"] == "application/wasm"


def test_a_bare_host_serves_only_its_sub_path_and_sets_no_policy(built_site):
    with Server(built_site, prefix="/a/b/", bare=True).in_background() as server:
        with urlopen(server.url) as page:
            assert "Content-Security-Policy" not in page.headers
        with pytest.raises(HTTPError, match="404"):
            urlopen(server.url.replace("/a/b/", "/index.html"))


def test_every_asset_is_under_the_hash_of_its_folder_and_listed(built_site, manifest):
    listed = [*manifest["core"].values(), *manifest["extras"].values()]
    assert all((built_site / file["path"]).stat().st_size == file["bytes"] for file in listed)
    folders = list((built_site / "assets").iterdir())
    assert all(digest(read_files(folder)) == folder.name for folder in folders)
    paths = [manifest["shell"], *(file["path"] for file in listed)]
    assert {folder.name for folder in folders} == {path.split("/")[1] for path in paths}


def test_building_again_gives_the_same_files_and_leaves_nothing_stale(built_site, tmp_path):
    (tmp_path / "stale.txt").touch()
    build_site(tmp_path)
    assert digest(read_files(tmp_path)) == digest(read_files(built_site))


@pytest.mark.parametrize(
    "name", ["Pyodide", "python", "numpy", "jinja2", "markupsafe", "chardet", "python_calamine"]
)
def test_each_shipped_part_has_its_licence(built_site, name):
    text = (built_site / "licences.txt").read_text("utf-8")
    assert re.search(rf"^=+\n(In Pyodide: )?{name}\b.*\n=+\n\n\S", text, re.MULTILINE)
    assert "Mozilla Public License Version 2.0" in text
