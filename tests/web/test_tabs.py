"""Each game has one owning tab, and no tab destroys or repeats what another does."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.world import SMALL, UNDER_THE_TOP, mine_cells, opened

pytestmark = pytest.mark.xdist_group("web-tabs")

BLANK = ["#" * 9] * 9
OPENED = opened().board.rows_as_text()


@pytest.fixture
def tab(new_tab):
    """As on a plain-HTTP host, which has no Web Locks."""
    tab = new_tab()
    tab.page.context.add_init_script("delete Navigator.prototype.locks")
    return tab


def duplicate(tab, new_tab):
    """A browser's "Duplicate tab" copies sessionStorage."""
    copied = tab.page.evaluate("JSON.stringify(sessionStorage)")
    copy = new_tab(beside=tab)
    copy.page.add_init_script(
        f"if (!sessionStorage.length) Object.assign(sessionStorage, {copied})"
    )
    return copy.open()


@pytest.mark.parametrize(
    ("button", "duplicated"), [("Play this board again", False), ("New game", True)]
)
def test_the_game_dealt_in_advance_belongs_to_one_tab(tab, new_tab, world, button, duplicated):
    tab.open().click(4, 4)
    tab.settle()
    tab.click(*mine_cells()[0])
    expect(tab.button(button)).to_be_visible()
    dealt_in_advance = tab.settle()

    if duplicated:
        other = duplicate(tab, new_tab)
        other.button("New game").click()
    else:
        other = new_tab(beside=tab).open()
    other.click(4, 4)
    other.shows(*OPENED)
    others_game = other.settle()
    assert others_game != dealt_in_advance

    tab.button(button).click()
    tab.shows(*BLANK)
    tab.click(4, 4)
    assert tab.settle() != others_game
    tab.let_undo_expire()
    assert world.moves(others_game) == ["reveal 4,4"]
    assert other.board() == list(OPENED)


def test_only_the_tab_that_moved_last_abandons_and_the_other_is_told(tab, new_tab, world):
    tab.open().click(4, 4)
    game_id = tab.settle()
    other = new_tab(beside=tab).open()
    other.shows(*OPENED)
    other.button("Restart").click()
    expect(other.notice()).to_contain_text("kept under Games")
    other.let_undo_expire()
    assert tab.board() == list(OPENED)

    other.button("Undo").click()
    other.shows(*OPENED)
    expect(tab.notice()).to_contain_text("being played in another tab")
    other.button("Restart").click()
    expect(tab.notice()).to_contain_text("abandoned in another tab")
    tab.shows(*BLANK)

    tab.button("Undo").click()
    tab.shows(*OPENED)
    tab.let_undo_expire()
    assert tab.settle() == game_id
    other.go("Games")
    other.button("Resume").click()
    other.shows(*OPENED)
    other.click(*mine_cells()[0])
    expect(tab.notice()).to_have_text("This game was finished in another tab.")


def test_a_duplicated_tab_sends_queued_moves_once(tab, new_tab, network, world):
    tab.open_layout(SMALL).click(3, 0)
    game_id = tab.settle()
    with network.silent():
        for col in (0, 1, 1, 5):
            tab.click(0, col, "right")
        copy = duplicate(tab, new_tab)
        expect(tab.notice()).to_contain_text("being played in another tab")
    for one in (copy, tab):
        one.shows("F####F", *UNDER_THE_TOP)
        one.settle()
    assert world.moves(game_id)[1:] == ["flag 0,0", "flag 0,1", "unflag 0,1", "flag 0,5"]


@pytest.mark.parametrize("left_first", [False, True])
def test_moves_outlive_their_tab(tab, new_tab, network, world, left_first):
    tab.open_layout(SMALL).click(3, 0)
    game_id = tab.settle()
    with network.silent():
        tab.click(0, 0, "right")
        tab.click(0, 5, "right")
        if left_first:
            tab.button("Expert").click()
        later = new_tab(beside=tab)
        tab.page.goto("about:blank")
        tab.page.close()
    later.open()
    eventually(lambda: world.moves(game_id) == ["reveal 3,0", "flag 0,0", "flag 0,5"])
    later.shows(*(["#" * 30] * 16 if left_first else ["F####F", *UNDER_THE_TOP]))


def test_moves_that_the_first_release_kept_in_the_tab_are_sent(tab, world):
    tab.open().click(4, 4)
    game_id = tab.settle()
    (row, col), (other_row, other_col) = mine_cells()[:2]
    released = {
        "setup": {"difficulty": "beginner", "mode": "classic", "rows": 9, "cols": 9, "mines": 10},
        "key": "key",
        "id": game_id,
        "untouched": False,
        "batch": {"version": 1, "moves": [{"action": "flag", "row": row, "col": col, "t_ms": 5}]},
        "queue": [{"action": "flag", "row": other_row, "col": other_col, "t_ms": 9}],
    }
    tab.page.add_init_script(
        f"""localStorage.removeItem("minesweeper.saved.{game_id}");
        sessionStorage["minesweeper.game"] = {json.dumps(json.dumps(released))}"""
    )
    tab.page.reload()
    assert world.moves(tab.settle())[1:] == [f"flag {row},{col}", f"flag {other_row},{other_col}"]


def test_a_first_click_never_lands_in_a_game_that_another_device_began(
    tab, network, world, expected_failures
):
    expected_failures.append("409")
    begun = tab.open().settle()
    with tab.page.expect_response("**/moves"):
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    world.reveal(tab.session(), {"id": begun, "version": 0, "moves_count": 0}, [(4, 4)])
    tab.click(*mine_cells()[0])
    tab.shows(*opened(at=mine_cells()[0]).board.rows_as_text())
    assert tab.settle() != begun
    assert world.moves(begun) == ["reveal 4,4"]
