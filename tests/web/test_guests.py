"""A guest exists only as a token on the device, so nothing may throw that away unasked."""

import pytest
from playwright.sync_api import expect

from tests.support.web.network import json_reply
from tests.support.web.world import opened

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
