import re
import shutil

import httpx
import pytest

from infra.functions.toolchain import BuildError
from infra.web.bundle import bundle, bundle_for_local_server
from minesweeper_app import web_files
from tests.support.local.server import local_server


@pytest.fixture
def source(tmp_path):
    return shutil.copytree(web_files.SOURCE, tmp_path / "web")


@pytest.fixture
def http(source, tmp_path, monkeypatch):
    monkeypatch.setattr(web_files, "SOURCE", source)
    monkeypatch.setattr(web_files, "BUNDLES", tmp_path / "dist")
    with local_server() as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def built(source, site):
    bundle(site, source)
    files = [path for path in site.rglob("*") if path.is_file()]
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def append(path, text):
    path.write_text(path.read_text() + text)


def script_of(page):
    return re.search(r'<script type="module" src="(.*?)"', page.text)[1]


def test_the_same_source_gives_the_same_site_with_no_source_in_it(source, tmp_path):
    site = built(source, tmp_path / "one")
    assert site == built(web_files.SOURCE, tmp_path / "two")
    top = {name.split("/")[0] for name in site}
    assert top == {"index.html", "manifest.webmanifest", "icons", "assets"}


@pytest.mark.parametrize(
    ("name", "text"),
    [("css/race.css", ".new { top: 0 }"), ("js/race/lobby.js", "document.title = 'new';")],
)
def test_a_change_to_a_screen_reaches_the_page_and_reuses_no_name(source, tmp_path, name, text):
    before = built(source, tmp_path / "before")
    append(source / name, text)
    after = built(source, tmp_path / "after")
    assert [key for key in before if after.get(key, before[key]) != before[key]] == ["index.html"]


def test_a_sheet_that_is_named_but_missing_fails_the_build(source, tmp_path):
    (source / "css/race.css").unlink()
    with pytest.raises(BuildError, match=r"css/race\.css"):
        bundle(tmp_path / "site", source)


def test_the_local_server_has_bundles_cached_for_good_and_the_page_never(http, source):
    assert script_of(http.get("/")) == "js/main.js"
    bundle_for_local_server(web_files.BUNDLES, source)
    page = http.get("/")
    assert page.headers["cache-control"] == "no-cache"
    assert http.get("/index.html").text == page.text
    assert "immutable" in http.get(f"/{script_of(page)}").headers["cache-control"]
    missing = http.get("/assets/missing.js")
    assert (missing.status_code, missing.headers.get("cache-control")) == (404, None)


@pytest.mark.parametrize(
    "change",
    [lambda path: append(path, "<!-- -->"), lambda path: path.unlink()],
    ids=["edited", "removed"],
)
def test_the_local_server_sends_the_source_while_the_bundles_are_stale(http, source, change):
    bundle_for_local_server(web_files.BUNDLES, source)
    cached = http.get("/")
    assert "last-modified" not in cached.headers
    change(source / "icons/favicon.svg")
    page = http.get("/", headers={"If-None-Match": cached.headers["etag"]})
    assert script_of(page) == "js/main.js"
    bundle_for_local_server(web_files.BUNDLES, source)
    assert script_of(http.get("/")).startswith("assets/")
