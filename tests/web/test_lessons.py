import re

import pytest
from playwright.sync_api import expect

from tests.support.web.layout import box_of
from tests.support.web.learn import cell, feedback, notes
from tests.support.web.page import PHONE

pytestmark = pytest.mark.xdist_group("web-learn")


def do_as_the_screen_says(tab):
    """One exercise, by the keyboard, knowing only what is announced and where the focus is."""
    keys, said = tab.page.keyboard, tab.page.locator("#announcer")
    while tab.page.locator(".goal").inner_text() != "Done":
        keys.press("h")
        keys.press("f" if "Flag it" in said.inner_text() else "Space")
        assert said.inner_text().startswith("Right")


def test_a_newcomer_finishes_the_lessons_and_wins_a_no_guess_game(tab, world):
    tab.open().settle()
    tab.go("New here? Take the lessons")
    tab.go("Start the first lesson")
    titles = []
    while not tab.page.url.endswith("#/learn"):
        expect(tab.button("Show me")).to_be_visible()
        titles.append(tab.page.get_by_role("heading", level=2).inner_text())
        do_as_the_screen_says(tab)
        tab.page.keyboard.press("n")
        expect(tab.page.get_by_role("heading", name=titles[-1], exact=True)).to_be_hidden()
    assert len(titles) == 19
    expect(tab.page.get_by_text("✓ Done")).to_have_count(10)
    for status in ("playing", "finished"):
        games = world.call("GET", f"/games?status={status}", tab.session())["games"]
        assert not any(game["moves_count"] or game["practice"] for game in games)

    tab.button("Play a no-guess Beginner game").click()
    expect(tab.page.get_by_role("checkbox", name="No-guess")).to_be_checked()
    expect(tab.page.locator("#lesson-offer")).to_be_hidden()
    tab.settle()
    tab.click(4, 4)
    tab.settle()
    tab.button("Hint").click()
    tab.button("Show hint").click()
    hint, result = tab.page.locator("#hint-text"), tab.page.locator("#result")
    while not result.is_visible():
        expect(hint).to_contain_text("is safe")
        row, col = map(int, re.findall(r"\d+", hint.inner_text())[:2])
        tab.click(row - 1, col - 1)
        tab.settle()
        tab.page.keyboard.press("h")
    expect(result).to_contain_text("You won")


def test_a_wrong_tap_is_explained_and_retried_and_progress_is_kept(new_tab, unbundled):
    tab = new_tab(PHONE).open("#/learn/flags")
    tab.shows("0000", "0111", "01##", "01##")
    board = box_of(tab.page.locator("#learn-board"))
    cell(tab, 2, 2).tap()
    expect(feedback(tab)).to_contain_text("That is a mine")
    tab.button("Why?").tap()
    expect(tab.page.get_by_role("group", name="Proof")).to_be_visible()
    assert notes(tab, "step-mine") == ["Row 3, column 3, hidden; a mine, by this step"]
    assert box_of(tab.page.locator("#learn-board")) == board
    assert tab.violations() == []

    tab.button("Flag mode").tap()
    cell(tab, 2, 2).tap()
    tab.shows("0000", "0111", "01F#", "01##")
    expect(tab.button("Next")).to_be_visible()
    assert notes(tab, "step-mine") == []
    tab.page.reload()
    expect(tab.page.get_by_role("heading", name="Flags 2 of 3")).to_be_visible()
    tab.go("Lessons")
    expect(tab.page.get_by_role("link", name="Flags A number")).to_contain_text("1 of 3")
    assert tab.violations() == []


def test_the_offer_is_made_once_and_leaves_the_board_alone(new_tab):
    tab = new_tab(PHONE)
    tab.open().settle()
    offer, board = tab.page.locator("#lesson-offer"), tab.page.locator("#board")
    expect(offer).to_be_in_viewport(ratio=1)
    with_offer = box_of(board)
    assert box_of(offer).gap_to(with_offer) > 0
    tab.page.reload()
    tab.settle()
    expect(offer).to_be_hidden()
    assert box_of(board) == with_offer
