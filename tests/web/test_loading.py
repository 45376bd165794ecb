"""The bundles, and screens that are fetched on demand."""

import shutil

import pytest
from playwright.sync_api import expect

from infra.web.bundle import bundle
from minesweeper_app import web_files
from tests.support.web.downloads import MAX_FILES, MAX_GZIPPED_BYTES, first_visit
from tests.support.web.network import Reply, Request, origin
from tests.support.web.page import Tab

NOT_LOADED = "This screen could not be loaded"


def shows_race(tab):
    expect(tab.page.locator(".ways")).to_have_css("display", "grid")


def test_a_first_game_needs_few_and_small_files(tab):
    sizes = first_visit(tab)
    assert 2 <= len(sizes) <= MAX_FILES
    assert sum(sizes) <= MAX_GZIPPED_BYTES


def test_a_screen_opened_offline_says_so_and_is_tried_again_with_the_game_kept(
    tab, expected_failures
):
    expected_failures.append("ERR_INTERNET_DISCONNECTED")
    tab.open().click(4, 4)
    game_id, board = tab.settle(), tab.board()
    tab.page.context.set_offline(True)
    tab.go("Race")
    expect(tab.page.get_by_role("alert")).to_contain_text(NOT_LOADED)
    assert tab.violations() == []

    button = tab.button("Try again").element_handle()
    button.press("Enter")
    tab.until("(button) => !button.isConnected", button)
    expect(tab.button("Try again")).to_be_focused()
    tab.go("Play")
    assert tab.board() == board

    tab.go("Race")
    expect(tab.page.get_by_role("alert")).to_contain_text(NOT_LOADED)
    tab.page.context.set_offline(False)
    tab.button("Try again").click()
    shows_race(tab)
    tab.go("Play")
    tab.shows(*board)
    assert tab.settle() == game_id


def test_a_screen_is_not_shown_without_its_styles_and_they_keep_their_order(tab, expected_failures):
    expected_failures.append("ERR_FAILED")
    sheets = "[...document.querySelectorAll('link[rel=stylesheet]')].map((link) => link.href)"
    tab.page.route("**/replay-*.css", lambda route: route.abort(), times=1)
    tab.open("#/race")
    expect(tab.page.get_by_role("alert")).to_contain_text(NOT_LOADED)
    order = tab.page.evaluate(sheets)
    tab.button("Try again").click()
    shows_race(tab)
    assert tab.page.evaluate(sheets) == order


@pytest.mark.parametrize("kept", [True, False], ids=["files kept", "files gone"])
def test_a_tab_from_before_a_deploy_opens_another_screen(
    tab, network, bundled_client, tmp_path, expected_failures, kept
):
    expected_failures.append("404")
    source = shutil.copytree(web_files.SOURCE, tmp_path / "web")
    main = source / "js/main.js"
    main.write_text(main.read_text() + "document.body.dataset.release = 'new';")
    site = shutil.copytree(bundled_client, tmp_path / "site")
    types = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}

    def host(request: Request) -> Reply:
        file = site / (request.path[1:] or "index.html")
        if file.suffix not in types:
            return network.forward(request)
        if not file.exists():
            return Reply(404, {})
        return Reply(200, {"content-type": types[file.suffix]}, file.read_bytes())

    with origin(host) as url:
        old = Tab(tab.page, url).open()
        old.settle()
        if not kept:
            shutil.rmtree(site)
        bundle(site, source)
        old.go("Daily")
        if not kept:
            old.button("Try again").click()
        expect(old.page.locator(".daily-today")).to_have_css("display", "grid")
        assert old.page.locator("body").get_attribute("data-release") == (None if kept else "new")
        old.page.close()
