"""A change of player loses no player and no move, and every tab says that it happened."""

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.world import SMALL

pytestmark = pytest.mark.xdist_group("web-account")

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
    }
}"""


def use_code(tab, session):
    field = tab.page.get_by_label("A code from another device")
    field.fill(session["refresh_token"])
    field.press("Enter")


def test_unsent_moves_wait_for_a_player_who_was_forgotten(tab, new_tab, network, world):
    tab.open_layout(SMALL).click(3, 0)
    game_id, player = tab.settle(), tab.session()
    beside = new_tab(beside=tab).open("#/settings")
    forget = beside.button(f"Forget {player['player']['name']}")
    forget.wait_for()
    with network.silent():
        tab.click(0, 0, "right")
        tab.click(0, 5, "right")
        forget.click()
        beside.button("Forget").click()
        expect(tab.notice()).to_have_text("The player was changed in another tab.")
        assert beside.page.get_by_label("Your recovery code").count() == 0
    tab.page.close()
    assert world.moves(game_id) == ["reveal 3,0"]
    use_code(beside, player)
    eventually(lambda: world.moves(game_id) == ["reveal 3,0", "flag 0,0", "flag 0,5"])


def test_a_guest_is_not_displaced_where_there_is_no_room_to_keep_their_code(tab, world):
    guest = tab.open("#/settings").session()["player"]
    tab.page.evaluate(FILL_STORAGE)
    use_code(tab, world.guest("A"))
    expect(tab.page.get_by_text("storage is full")).to_be_visible()
    assert tab.session()["player"] == guest


def test_a_guest_who_cannot_be_stored_is_told(tab):
    tab.page.add_init_script(f"({FILL_STORAGE})()")
    expect(tab.open().notice()).to_contain_text("cannot store your player")
