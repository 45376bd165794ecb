"""The light and classic themes on a desktop, the choice of theme, and the page's policy."""

import pytest
from playwright.sync_api import expect

from tests.support.web.world import mine_cells, winning_clicks

pytestmark = [pytest.mark.xdist_group("web-looks"), pytest.mark.usefixtures("unbundled")]


def background(tab):
    return tab.page.evaluate("getComputedStyle(document.body).backgroundColor")


@pytest.mark.parametrize("theme", ["Light", "Classic"])
def test_the_main_screens_pass_axe(tab, world, theme):
    tab.open("#/settings").page.get_by_label("Theme").select_option(theme)
    found = {}

    def check(screen, landmark):
        expect(landmark).to_be_visible()
        found[screen] = tab.violations()

    world.win(world.guest("W" * 24), 5)
    first, *others = winning_clicks()
    tab.open().click(*first)
    tab.settle()
    tab.click(*mine_cells()[0], "right")
    tab.button("Custom").click()
    tab.page.get_by_label("Rows").fill("1")
    tab.button("Start").click()
    check("playing", tab.page.get_by_text("Rows must be"))

    tab.button("Custom").click()
    world.skipped_ms += 9000
    tab.click_all(others)
    check("won", tab.page.get_by_role("link", name="Today"))

    tab.go("Watch replay")
    check("replay", tab.page.get_by_role("gridcell").first)
    tab.go("Leaderboards")
    tab.go("Weekly")
    check("leaderboards", tab.page.get_by_role("link", name="Previous week"))

    tab.go("Play")
    tab.button("Restart").click()
    tab.click(*first)
    tab.click(*others[-1], "right")
    tab.click(*mine_cells()[0])
    check("lost", tab.page.get_by_role("heading", name="You hit a mine"))

    tab.button("Restart").click()
    tab.click(*first)
    tab.settle()
    tab.go("Games")
    check("games", tab.button("Resume"))
    tab.go("Settings")
    check("settings", tab.button("Save name"))
    tab.button("Erase my player…").click()
    check("erasing", tab.page.get_by_role("dialog"))

    assert {screen: faults for screen, faults in found.items() if faults} == {}


def test_the_theme_follows_the_system_until_one_is_chosen_and_the_cell_size_is_kept(tab):
    light = background(tab.open("#/settings"))
    tab.page.emulate_media(color_scheme="dark")
    assert background(tab) != light
    tab.page.get_by_label("Theme").select_option("Light")
    tab.page.get_by_label("Cell size").select_option("16 px")
    tab.open().settle()
    assert background(tab) == light
    assert tab.cell(0, 0).bounding_box()["width"] == 16


def test_the_page_is_under_the_strict_policy_and_asks_no_other_site(tab):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    policy = tab.page.goto(tab.url).headers["content-security-policy"]
    tab.settle()
    assert "default-src 'none'" in policy
    assert "require-trusted-types-for 'script'" in policy
    assert "unsafe" not in policy
    assert [url for url in asked if not url.startswith(f"{tab.url}/")] == []
