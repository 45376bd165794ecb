"""Coming back to a game from an earlier visit, or one that the server cannot take further."""

import pytest
from playwright.sync_api import expect

from tests.support.web.network import json_reply
from tests.support.web.world import SMALL, opened

pytestmark = pytest.mark.xdist_group("web-network")

WEEK_MS = 7 * 86_400_000


def visit_and_leave(tab):
    game_id, session = tab.open().settle(), tab.session()
    tab.page.goto("about:blank")
    return game_id, session


def click_before_any_reply(tab, network):
    network.flowing.clear()
    tab.open().click(4, 4)
    assert tab.board()[4] == "####?####"
    network.flowing.set()
    tab.shows(*opened().board.rows_as_text())
    return tab.settle()


def test_a_returning_player_can_click_at_once(tab, network, world):
    waiting, _ = visit_and_leave(tab)
    assert click_before_any_reply(tab, network) == waiting
    assert world.moves(waiting) == ["reveal 4,4"]


def test_an_untouched_game_that_expired_is_replaced_unseen(tab, network, world, expected_failures):
    expected_failures += ["401", "404"]
    expired, _ = visit_and_leave(tab)
    world.skipped_ms += WEEK_MS + 1000
    assert click_before_any_reply(tab, network) != expired
    assert tab.page.locator("#notice").text_content() == ""


def test_an_early_click_never_lands_in_a_game_that_was_begun_elsewhere(tab, network, world):
    begun, session = visit_and_leave(tab)
    world.reveal(session, {"id": begun, "version": 0, "moves_count": 0}, [(0, 0)])
    assert click_before_any_reply(tab, network) != begun
    assert world.moves(begun) == ["reveal 0,0"]


def test_a_game_at_its_move_limit_says_so_and_can_be_left(tab, network, expected_failures):
    expected_failures.append("409")
    tab.open_layout(SMALL).click(3, 0)
    full = tab.settle()
    refusal = json_reply(409, {"code": "move_limit"})
    network.answer = lambda r: refusal if r.moves and full in r.path else network.forward(r)
    tab.click(0, 0, "right")
    expect(tab.page.locator("#notice")).to_contain_text("Start a new one")
    assert tab.board()[0] == "######"
    tab.button("Restart").click()
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())
