"""Everything fits, at each window size and with text at 200%."""

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Difficulty
from tests.support.web.layout import box_of, each_size, in_view, layout_faults, resize
from tests.support.web.page import PHONE
from tests.support.web.world import mine_cells, winning_clicks

pytestmark = pytest.mark.xdist_group("web-looks")

# Sections that are not there yet, or only for some, must fit as well.
SEVEN_SECTIONS = """(navigation) => {
    for (const link of navigation.children) link.hidden = false;
    while (navigation.children.length < 7) navigation.append(navigation.firstElementChild.cloneNode(true));
}"""  # noqa: E501


@pytest.fixture
def tab(new_tab):
    return new_tab(PHONE | {"device_scale_factor": 1})


def start_expert(tab):
    """In a wide window, where the board is not turned. Gives the mine in the far corner."""
    resize(tab.open(), 1005, 720)
    tab.button("Expert").click()
    tab.click(4, 4)
    tab.settle()
    return max(mine_cells(Difficulty.EXPERT), key=sum)


def test_a_loss_and_its_replay_fit_and_new_game_is_never_where_the_board_was(tab, world):
    world.call("PATCH", "/me", tab.open().session(), name="W" * 24)
    mine = start_expert(tab)
    tab.page.locator("#navigation").evaluate(SEVEN_SECTIONS)
    boards = {}
    for size in each_size(tab):
        boards[size] = box_of(tab.page.locator(".scroller"))
        assert layout_faults(tab) == [], size
        assert in_view(tab.page.locator("#navigation a, .hud button, .toolbar button")), size
        assert box_of(tab.button("Restart")).gap_to(box_of(tab.button("Flag mode"))) >= 24, size
        if size.startswith("844x340"):
            assert boards[size].bottom - boards[size].top >= 320, size

    resize(tab, 1005, 720)
    tab.click(*mine)
    tab.button("New game").click(trial=True)
    for size in each_size(tab):
        assert layout_faults(tab) == [], size
        for part in ("#result h2", "#result .primary", "[data-shows=X]"):
            assert in_view(tab.page.locator(part)), (size, part)
        assert box_of(tab.button("New game")).gap_to(boards[size]) >= 0, size

    tab.go("Watch replay")
    expect(tab.page.get_by_label("Probabilities")).to_be_visible()
    corners = (
        ".replay-player [role=row]:is(:first-child, :last-child) > :is(:first-child, :last-child)"
    )
    for size in each_size(tab):
        assert layout_faults(tab) == [], size
        assert in_view(tab.page.locator(corners)), size
        assert in_view(tab.page.locator(".transport > button, .track input, .transport select")), (
            size
        )


def test_a_win_the_lists_and_settings_fit_a_name_of_24_wide_letters(tab, world):
    me = tab.open().session()
    world.call("PATCH", "/me", me, name="W" * 24)
    world.reveal(me, world.call("POST", "/games", me, difficulty="intermediate"), [(4, 4)])
    first, *others = winning_clicks()
    tab.click(*first)
    tab.settle()
    world.skipped_ms += 900_000
    tab.click_all(others)
    tab.page.get_by_role("link", name="Today").click(trial=True)
    for size in each_size(tab):
        assert layout_faults(tab) == [], size
        assert in_view(tab.page.locator("#result :is(h2, .primary)")), size

    def check(screen):
        for size in each_size(tab):
            assert layout_faults(tab) == [], (screen, size)

    tab.button("Custom").click()
    check("custom")
    for route, landmark in [
        ("leaderboards?period=weekly", tab.page.get_by_role("link", name="Watch replay")),
        ("games", tab.button("Resume")),
        ("settings", tab.button("Show")),
    ]:
        tab.open(f"#/{route}")
        expect(landmark).to_be_visible()
        check(route)
    tab.button("Show").click()
    tab.button(f"Forget {'W' * 24}").click()
    check("dialog")


def test_a_board_that_scrolls_shows_it_and_keeps_the_last_move_in_view(tab):
    tab.open_layout(["*" + "." * 39] * 40)
    edges = tab.page.locator(".edge:visible")
    expect(edges).to_have_class(["edge right", "edge bottom"])
    tab.cell(39, 39).click(button="right")
    expect(edges).to_have_class(["edge top", "edge left"])
    tab.settle()

    flag = tab.page.locator("[data-shows=F]")
    tab.page.reload()
    expect(flag).to_be_in_viewport(ratio=0.9)
    for window in [(844, 340), (320, 568)]:
        resize(tab, *window)
        assert in_view(flag), window
    for scrolling in ("html", ".scroller"):
        expect(tab.page.locator(scrolling)).to_have_css("overscroll-behavior", "none")


def test_the_site_can_be_added_to_a_home_screen(new_tab):
    tab = new_tab().open()
    devtools = tab.page.context.new_cdp_session(tab.page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    icons = {icon["url"]: icon["sizes"] for icon in manifest["manifest"]["icons"]}
    icons[tab.page.locator("[rel=apple-touch-icon]").evaluate("(link) => link.href")] = "180x180"
    assert sorted(icons.values()) == ["180x180", "192x192", "512x512"]
    measure = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return `${image.width}x${image.height}`;
    }"""
    assert {url: tab.page.evaluate(measure, url) for url in icons} == icons
