"""A guest exists only as a token on the device, so nothing may throw that away unasked."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.network import json_reply
from tests.support.web.world import SMALL, opened

pytestmark = pytest.mark.xdist_group("web-network")

UNKNOWN = json_reply(401, {"code": "unauthorized"})


def test_a_guest_that_the_server_does_not_know_is_replaced_but_not_forgotten(
    tab, network, expected_failures
):
    expected_failures.append("401")
    tab.open().settle()
    guest = tab.session()

    def with_other_data(request):
        sent = request.headers.get("authorization", "") + request.body.decode()
        known = guest["access_token"] not in sent and guest["refresh_token"] not in sent
        return network.forward(request) if known else UNKNOWN

    network.answer = with_other_data
    tab.page.reload()
    expect(tab.page.locator("#notice")).to_contain_text("You play as a new guest")
    tab.settle()
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())
    assert tab.session()["player"] != guest["player"]

    network.answer = network.forward
    tab.go("Settings")
    tab.button(f"Switch back to {guest['player']['name']}").click()
    expect(tab.page.locator("#notice")).to_contain_text("You now play as")
    assert tab.session()["player"] == guest["player"]


def test_refusals_that_pass_lose_neither_the_guest_nor_a_click(
    tab, network, world, expected_failures
):
    expected_failures.append("401")
    guest = tab.open_layout(SMALL).session()["player"]
    # After a key is rotated, even a renewed token may be refused for a while.
    refusals = {"moves": [UNKNOWN] * 3, "tokens": [json_reply(401, {"message": "Unauthorized"})]}

    def answer(request):
        waiting = refusals["moves"] if request.moves else []
        waiting = refusals["tokens"] if request.path == "/v1/tokens" else waiting
        return waiting.pop() if waiting else network.forward(request)

    network.answer = answer
    tab.click(3, 0)
    tab.click(0, 0, "right")
    assert world.moves(tab.settle()) == ["reveal 3,0", "flag 0,0"]
    assert refusals == {"moves": [], "tokens": []}
    assert tab.session()["player"] == guest


def test_a_guest_that_another_tab_made_meanwhile_is_not_overwritten(tab, network, world):
    network.flowing.clear()
    tab.open().click(4, 4)
    eventually(lambda: ("POST", "/v1/players") in [request[:2] for request in network.requests])
    other = world.guest("First") | {"expiresAt": 2**50}
    tab.page.evaluate("(text) => localStorage['minesweeper.session'] = text", json.dumps(other))
    network.flowing.set()
    game_id = tab.settle()
    assert tab.session()["player"] == other["player"]
    assert world.call("GET", f"/games/{game_id}", other)["moves_count"] == 1
