import re

import pytest
from playwright.sync_api import expect

from tests.support.web.world import SMALL, UNDER_THE_TOP

pytestmark = pytest.mark.xdist_group("web-play")


def press(tab, keys):
    for key in keys.split():
        tab.page.keyboard.press(key)


def focused(tab):
    return tab.page.locator(":focus")


def test_a_whole_game_is_played_and_heard_by_keyboard(tab):
    tab.open_layout(SMALL)
    said = tab.page.locator("[aria-live=polite]")
    grid = tab.page.get_by_role("grid", name="3 mines")
    expect(grid.get_by_role("row")).to_have_count(4)
    for _ in range(20):
        press(tab, "Tab")
        if focused(tab).get_attribute("role") == "gridcell":
            break
    expect(focused(tab)).to_have_accessible_name("Row 1, column 1, hidden")

    press(tab, "Control+End ArrowRight ArrowDown Space")
    expect(said).to_have_text("Opened 18 cells.")
    expect(focused(tab)).to_have_accessible_name("Row 4, column 6, empty")

    press(tab, "PageUp Home f")
    expect(focused(tab)).to_have_accessible_name("Row 1, column 1, flagged")
    expect(said).to_have_text("2 mines left.")

    press(tab, "ArrowDown ArrowRight Enter")
    expect(focused(tab)).to_have_accessible_name("Row 2, column 2, 1 mine nearby")
    expect(said).to_have_text("Opened 2 cells.")
    press(tab, "s")
    expect(said).to_have_text(re.compile(r"2 mines left\. Time \d+\.\d+\ss\."))

    press(tab, "ArrowUp End ArrowLeft Space")
    expect(said).to_contain_text(re.compile("You won. Time .* 3BV 4, .* Not ranked: this was"))
    expect(focused(tab)).to_have_accessible_name("Row 1, column 5, 2 mines nearby")

    press(tab, "Tab")
    expect(tab.button("New game")).to_be_focused()
    press(tab, "Enter")
    expect(said).to_have_text("New game: Beginner board, 10 mines.")
    expect(focused(tab)).to_have_accessible_name("Row 1, column 1, hidden")


def test_keys_carry_on_from_the_last_click_and_a_held_key_acts_once(tab, world):
    tab.open_layout(SMALL).click(3, 0)
    press(tab, "ArrowUp")
    expect(focused(tab)).to_have_accessible_name("Row 4, column 1, empty")
    press(tab, "PageUp")
    for _ in range(4):
        tab.page.keyboard.down("f")
    assert world.moves(tab.settle()) == ["reveal 3,0", "flag 0,0"]


def test_a_screen_readers_bare_click_makes_one_move(tab, world):
    tab.open_layout(SMALL)
    tab.cell(3, 0).evaluate("(cell) => cell.click()")
    tab.shows("######", *UNDER_THE_TOP)
    tab.cell(0, 1).evaluate(
        """(cell) => ["mousedown", "mouseup", "click"].forEach((type) => {
            const busyUntil = performance.now() + (type === "click" ? 110 : 0);
            while (performance.now() < busyUntil);
            cell.dispatchEvent(new MouseEvent(type, {bubbles: true}));
        })"""
    )
    assert world.moves(tab.settle()) == ["reveal 3,0", "reveal 0,1"]


@pytest.mark.parametrize(
    ("flag", "restart"),
    [
        (("\N{CYRILLIC SMALL LETTER A}", "KeyF"), ("\N{CYRILLIC CAPITAL LETTER KA}", "KeyR")),
        (("F", "KeyF"), ("R", "KeyR")),
        (("f", "KeyY"), ("r", "KeyO")),
    ],
    ids=["Russian", "Caps Lock", "Dvorak"],
)
def test_letter_keys_work_on_any_layout(tab, flag, restart):
    devtools = tab.open_layout(SMALL).page.context.new_cdp_session(tab.page)

    def strike(key, code):
        for kind in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})

    strike(*flag)
    expect(focused(tab)).to_have_accessible_name("Row 1, column 1, hidden")
    strike(*flag)
    expect(focused(tab)).to_have_accessible_name("Row 1, column 1, flagged")
    strike(*restart)
    tab.shows(*["#" * 9] * 9)
    expect(focused(tab)).to_have_accessible_name("Row 1, column 1, hidden")


def test_the_focus_is_passed_on_when_its_control_goes(tab):
    tab.open().click(4, 4)
    tab.settle()
    tab.button("Custom").click()
    tab.button("Start").focus()
    press(tab, "2")
    expect(tab.button("Custom")).to_be_focused()
    tab.button("Undo").focus()
    press(tab, "Enter")
    expect(tab.page.get_by_role("heading", name="Play Minesweeper")).to_be_focused()
