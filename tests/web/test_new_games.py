import re

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Mode
from tests.support.local.server import eventually
from tests.support.web.world import SMALL, mine_cells, opened

pytestmark = pytest.mark.xdist_group("web-play")

BLANK = ["#" * 9] * 9


def setups(world):
    return sorted((*game.setup.size, game.setup.mode) for game in world.games().values())


def start_custom(tab, rows, cols, mines):
    for label, value in (("Rows", rows), ("Columns", cols), ("Mines", mines)):
        tab.page.get_by_role("spinbutton", name=label).fill(str(value))
    tab.button("Start").click()


def test_a_first_visit_takes_a_click_before_the_server_has_answered_anything(tab, network, world):
    network.flowing.clear()
    tab.open().shows(*BLANK)
    tab.click(4, 4)
    assert tab.board()[4] == "####?####"
    network.flowing.set()
    tab.shows(*opened().board.rows_as_text())
    assert world.moves(tab.settle()) == ["reveal 4,4"]


def test_presets_and_no_guess_are_dealt_and_leave_no_untouched_games_behind(tab, world):
    tab.open().button("Intermediate").click()
    tab.shows(*["#" * 16] * 16)
    tab.page.keyboard.press("3")
    tab.shows(*["#" * 30] * 16)
    expect(tab.page.locator("#mines-left")).to_have_text("99")
    tab.page.get_by_label("No-guess", exact=True).check()
    game_id = tab.settle()
    eventually(lambda: setups(world) == [(16, 30, 99, Mode.NO_GUESS)])

    for _ in range(5):
        tab.page.keyboard.press("F2")
    tab.page.reload()
    assert tab.settle() == game_id
    assert list(world.games()) == [game_id]
    expect(tab.button("Expert")).to_have_attribute("aria-current", "true")
    expect(tab.page.get_by_label("No-guess", exact=True)).to_be_checked()


def test_games_that_are_left_while_being_dealt_are_deleted_and_never_warmed(tab, network, world):
    tab.open().settle()
    network.flowing.clear()
    for key in "23121":
        tab.page.keyboard.press(key)
    eventually(
        lambda: sum(request[:2] == ("POST", "/v1/games") for request in network.requests) > 3
    )
    network.flowing.set()
    kept = tab.settle()
    eventually(lambda: list(world.games()) == [kept])
    assert len({request.path for request in network.requests if "/moves" in request.path}) <= 2


def test_a_custom_size_that_cannot_be_dealt_is_explained(tab, world):
    problem = tab.page.get_by_role("alert")
    tab.open().button("Custom").click()
    start_custom(tab, 101, 5, 5)
    expect(problem).to_have_text("Rows must be a whole number from 2 to 100.")
    start_custom(tab, 10, 10, "")
    expect(problem).to_have_text("Mines must be a whole number from 1 to 99.")
    start_custom(tab, 10, 10, 50)
    tab.shows(*["#" * 10] * 10)

    tab.page.get_by_label("No-guess", exact=True).check()
    expect(problem).to_have_text("Mines must be a whole number from 1 to 24 for a no-guess board.")
    start_custom(tab, 60, 60, 21)
    expect(problem).to_have_text("A no-guess board has at most 2500 cells, not 3600.")
    start_custom(tab, 10, 10, 21)
    eventually(lambda: setups(world) == [(10, 10, 21, Mode.NO_GUESS)])


def test_a_restart_drops_a_false_start_but_keeps_a_long_game(tab, world):
    tab.open().click(4, 4)
    false_start = tab.settle()
    tab.page.keyboard.press("F2")
    assert tab.board() == BLANK
    expect(tab.page.get_by_role("timer")).to_have_text("0.0")
    tab.let_undo_expire()
    assert false_start not in world.games()

    x, y = tab.centre(0, 0)
    for _ in range(21):
        tab.page.mouse.click(x, y, button="right")
    long_game = tab.settle()
    tab.button("Restart").click()
    tab.click(4, 4)
    assert {tab.settle(), long_game} == set(world.games())
    tab.go("Games")
    expect(tab.button("Resume")).to_have_count(2)


def test_the_next_game_is_ready_when_one_ends_and_nothing_is_in_its_way(tab, network):
    tab.open().click(4, 4)
    lost = tab.settle()
    place = tab.centre(4, 4)
    tab.click(*mine_cells()[0])
    expect(tab.page.get_by_role("heading", name="You hit a mine")).to_be_visible()
    assert tab.centre(4, 4) == place
    following = tab.settle()
    assert following != lost

    tab.page.keyboard.press("r")
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())
    assert tab.settle() == following


def test_the_timer_follows_the_server_past_999_seconds(tab, world, expected_failures):
    expected_failures.append("401")
    timer = tab.page.get_by_role("timer")
    tab.open_layout(SMALL).click(0, 0, "right")
    tab.settle()
    expect(timer).to_have_text("0.0")
    tab.click(3, 0)
    tab.settle()
    world.skipped_ms += 1_200_000
    tab.click(0, 1)
    expect(timer).to_have_text(re.compile(r"^12\d\d\.\d$"))
    expect(timer).not_to_have_text(timer.text_content())
    world.skipped_ms += 2_400_000
    tab.page.reload()
    expect(timer).to_have_text(re.compile(r"^1:0\d:\d\d$"))


def test_on_the_largest_board_a_move_touches_only_the_cells_that_change(tab):
    tab.open_layout(["*.*" + "." * 97] + ["." * 100] * 99)
    tab.page.evaluate(
        """() => {
            window.touched = new Set();
            const note = (changes) => changes.forEach(({target}) => touched.add(target));
            const all = {subtree: true, childList: true, attributeFilter: ["data-shows"]};
            new MutationObserver(note).observe(document.querySelector("#board"), all);
        }"""
    )
    tab.click(0, 0, "right")
    tab.settle()
    assert tab.page.evaluate("touched.size") == 1
    tab.click(5, 5)
    tab.shows("F##1" + "0" * 96, "1211" + "0" * 96, *["0" * 100] * 98)


def test_the_last_custom_size_is_remembered_and_a_large_one_is_offered(tab, world):
    tab.open().button("Custom").click()
    start_custom(tab, 7, 12, 13)
    tab.shows(*["#" * 12] * 7)
    tab.button("Beginner").click()
    tab.page.reload()
    tab.button("Custom").click()
    fields = tab.page.get_by_role("spinbutton").all()
    assert [field.input_value() for field in fields] == ["7", "12", "13"]

    tab.page.get_by_label("No-guess", exact=True).check()
    tab.page.get_by_role("button", name="130 mines").click()
    tab.shows(*["#" * 30] * 20)
    tab.settle()
    assert (20, 30, 130, Mode.NO_GUESS) in setups(world)
