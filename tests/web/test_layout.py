"""Where things are on small screens. That every screen fits is tested in test_screens.py."""

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Difficulty
from tests.support.local.server import eventually
from tests.support.web.layout import (
    PHONES,
    Size,
    box_of,
    each_size,
    in_view,
    layout_faults,
    resize,
)
from tests.support.web.page import PHONE
from tests.support.web.race import Opponent, Racer
from tests.support.web.world import mine_cells, winning_clicks

pytestmark = pytest.mark.xdist_group("web-looks")

# With the browser's bars showing.
LOW_PHONES = [Size(568, 270), Size(750, 295)]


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


def test_new_game_is_never_where_the_board_was(tab):
    mine = start_expert(tab)
    boards = {}
    for size in each_size(tab):
        boards[size] = box_of(tab.page.locator(".scroller"))
        assert box_of(tab.button("Restart")).gap_to(box_of(tab.button("Flag mode"))) >= 24, size
        if size.height == 340:
            assert boards[size].bottom - boards[size].top >= 320, size

    resize(tab, 1005, 720)
    tab.click(*mine)
    tab.button("New game").click(trial=True)
    for size in each_size(tab):
        assert in_view(tab.page.locator("#result :is(h2, .primary), [data-shows=X]")), size
        assert box_of(tab.button("New game")).gap_to(boards[size]) >= 0, size


def test_the_lowest_phones_show_the_verdict_the_rank_and_every_button(tab, world):
    first, *others = winning_clicks()
    tab.open().click(*first)
    tab.settle()
    world.skipped_ms += 9000
    tab.click_all(others)
    tab.page.get_by_role("link", name="Today").click(trial=True)
    tab.button("New game").click(trial=True)
    expect(tab.page.locator(".verdict")).to_contain_text("Won")
    for size in each_size(tab, LOW_PHONES):
        assert in_view(tab.page.locator("#result :is(h2, .verdict, li, .actions > *)")), size
        assert layout_faults(tab) == [], size


def test_undo_covers_nothing_and_the_cells_keep_their_size(tab):
    start_expert(tab)
    cells = {size: tab.cell(0, 0).bounding_box()["width"] for size in each_size(tab)}
    tab.button("Restart").click()
    tab.button("Undo").click(trial=True)
    # The notice must outlast the measuring.
    tab.page.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id)")
    for size in each_size(tab):
        assert in_view(tab.button("Undo")), size
        assert box_of(tab.notice()).gap_to(box_of(tab.page.locator(".scroller"))) >= 0, size
        assert layout_faults(tab) == [], size
        assert tab.cell(0, 0).bounding_box()["width"] == cells[size], size


def test_a_hint_brings_its_marks_into_view_and_keeps_them_there(tab):
    # The one cell that the first click leaves is at the other end of the board.
    tab.open_layout(["." * 40] * 39 + ["." * 37 + "*.*"])
    tab.cell(0, 0).tap()
    tab.settle()
    tab.button("Hint").tap()
    marks = tab.page.locator("[data-note]")
    expect(tab.page.locator("[data-note=proof]").first).to_be_attached()
    assert in_view(marks)
    for size in each_size(tab, PHONES):
        assert in_view(marks), size


def test_a_replay_is_turned_as_its_game_was_and_has_the_chosen_cell_size(tab):
    mine = start_expert(tab)
    tab.click(*mine)
    exploded = tab.page.locator("[role=grid]:visible [data-shows=X]")
    names = {size: exploded.get_attribute("aria-label") for size in each_size(tab, PHONES)}
    assert len(set(names.values())) == 2
    tab.go("Watch replay")
    tab.page.get_by_label("Position").press("End")
    assert {size: exploded.get_attribute("aria-label") for size in each_size(tab, PHONES)} == names

    tab.go("Settings")
    tab.page.get_by_label("Cell size").select_option("32 px")
    tab.page.go_back()
    tab.page.get_by_label("Position").press("End")
    expect(exploded).to_have_css("width", "32px")


def test_a_moderators_navigation_fits_a_phone_that_is_set_to_larger_text(tab):
    tab.open().settle()
    tab.page.locator("#moderation-link").evaluate("(link) => link.hidden = false")
    # Unlike a larger default font, this leaves the rem as it is.
    tab.page.locator(".masthead").evaluate("(bar) => bar.style.textSizeAdjust = '150%'")
    for size in each_size(tab, [Size(width, 720) for width in (390, 412, 600, 768, 1005)]):
        assert layout_faults(tab) == [], size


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


def test_a_scrolling_board_shows_the_opening_at_the_start_of_each_race(new_tab, world):
    tab, rival = (
        Racer(new_tab(PHONE | {"viewport": {"width": 568, "height": 320}})),
        Opponent(world),
    )
    match_id = rival.post("", difficulty="expert")["id"]
    tab.open(f"#/race/{match_id}").button("Join the race").tap()
    tab.skip_countdown(world)
    opening = tab.page.locator("#race-board [data-shows]:not([data-shows='#'])")
    eventually(lambda: in_view(opening))

    tab.page.locator(".arena .scroller").evaluate("(area) => area.scrollTo(0, 0)")
    rival.post(f"/{match_id}/leave"), rival.post(f"/{match_id}/rematch")
    tab.button("Join the rematch").tap()
    tab.skip_countdown(world)
    eventually(lambda: in_view(opening))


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
