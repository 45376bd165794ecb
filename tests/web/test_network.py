"""No click is dropped or doubled, whatever the network and the server do."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.network import Loss, json_reply
from tests.support.web.world import SMALL, UNDER_THE_TOP, opened

pytestmark = pytest.mark.xdist_group("web-network")


def fail_next(network, *failures, when=lambda request: request.moves):
    """A Loss strikes after the server has acted; a reply stands in for the server."""
    waiting = list(failures)

    def answer(request):
        # Taken in one step: on a slow machine the retry arrives while this one is being answered.
        failure = None
        with suppress(IndexError):
            failure = waiting.pop(0) if when(request) else None
        if isinstance(failure, Loss):
            network.forward(request)
        return failure or network.forward(request)

    network.answer = answer
    return waiting


def test_the_route_and_its_preflight_are_warm_before_the_first_click(tab, network, world):
    game_id = tab.open().settle()
    path = f"/v1/games/{game_id}/moves"
    eventually(lambda: ("POST", path) in [request[:2] for request in network.requests])
    assert world.moves(game_id) == []

    network.requests.clear()
    tab.click(4, 4)
    tab.settle()
    tab.click(0, 0, "right")
    tab.settle()
    assert {request[:2] for request in network.requests} == {("POST", path)}


def test_lost_replies_throttling_and_outages_are_retried(tab, network, world, expected_failures):
    expected_failures += ["408", "429", "503", "ERR_CONTENT_LENGTH_MISMATCH"]
    tab.open_layout(SMALL).click(3, 0)
    tab.settle()
    failures = [
        Loss.SILENCE,
        Loss.CUT,
        json_reply(408, {}),
        json_reply(429, {"message": "Too Many Requests"}),
        json_reply(503, {"code": "unavailable"}, {"retry-after": "1"}),
    ]
    for col, failure in enumerate(failures):
        waiting = fail_next(network, failure)
        tab.click(0, col, "right")
        assert world.moves(tab.settle())[1:] == [f"flag 0,{n}" for n in range(col + 1)]
        assert not waiting
    expect(tab.page.get_by_role("status")).to_have_text(["", ""])


def test_a_click_is_answered_while_the_one_before_it_hangs(tab, network, world):
    game_id = tab.open_layout(SMALL).settle()
    network.answer = lambda request: (
        Loss.SILENCE if len(request.moves) == 1 else network.forward(request)
    )
    tab.click(3, 0)
    tab.click(0, 0, "right")
    tab.shows("F#####", *UNDER_THE_TOP)
    assert world.moves(game_id) == ["reveal 3,0", "flag 0,0"]


def test_a_closed_gateway_without_cors_is_called_busy(tab, network, world, expected_failures):
    expected_failures += ["CORS", "ERR_FAILED", "429"]
    tab.open_layout(SMALL).settle()
    closed = json_reply(429, {"message": "Too Many Requests"})
    network.answer = lambda _: closed._replace(headers={"content-type": "application/json"})
    tab.click(3, 0)
    expect(tab.page.locator("#connection")).to_have_text("The site is busy. Trying again…")
    tab.click(0, 0, "right")
    network.answer = network.forward
    assert world.moves(tab.settle()) == ["reveal 3,0", "flag 0,0"]
    expect(tab.page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize("route", ["", "#/daily"])
def test_a_first_visit_to_a_closed_site_says_so_and_goes_on_when_it_reopens(
    tab, network, expected_failures, route
):
    expected_failures.append("429")
    network.answer = lambda _: json_reply(429, {"message": "Too Many Requests"})
    tab.page.goto(f"{network.url}/{route}")
    expect(tab.page.locator("#connection")).to_have_text("The site is busy. Trying again…")
    network.answer = network.forward
    expect(tab.page.locator("#connection")).to_be_empty()
    expect(tab.page.locator("[aria-busy=true]:visible")).to_have_count(0)


def test_a_lost_reply_to_a_new_game_deals_no_second_one(tab, network, world, expected_failures):
    expected_failures.append("ERR_CONTENT_LENGTH_MISMATCH")
    waiting = fail_next(network, Loss.CUT, when=lambda request: request.path == "/v1/games")
    assert [tab.open().settle()] == list(world.games())
    assert not waiting


def test_a_token_is_renewed_unseen_before_and_after_it_expires(tab, world, expected_failures):
    expected_failures.append("401")
    first = tab.open_layout(SMALL).session()
    world.skipped_ms += 50 * 60_000
    tab.page.evaluate("const now = Date.now; Date.now = () => now() + 50 * 60_000")
    tab.click(0, 0, "right")
    eventually(lambda: tab.session()["access_token"] != first["access_token"])

    before = tab.session()
    world.skipped_ms += 2 * 3_600_000
    tab.click(3, 0)
    assert world.moves(tab.settle()) == ["flag 0,0", "reveal 3,0"]
    assert tab.session()["player"] == before["player"]
    assert tab.session()["access_token"] != before["access_token"]
    expect(tab.page.get_by_role("status")).to_have_text(["", ""])


def test_going_offline_is_shown_and_its_moves_arrive_afterwards(tab, world, expected_failures):
    expected_failures.append("ERR_INTERNET_DISCONNECTED")
    tab.open_layout(SMALL).page.context.set_offline(True)
    expect(tab.page.locator("#connection")).to_contain_text("You are offline")
    tab.click(0, 0, "right")
    tab.click(3, 0)
    assert tab.board() == ["F#####", "######", "######", "?#####"]
    tab.page.context.set_offline(False)
    assert world.moves(tab.settle()) == ["flag 0,0", "reveal 3,0"]
    expect(tab.page.locator("#connection")).to_be_empty()


def test_a_reload_resumes_with_moves_that_were_in_flight_or_unsent(tab, network, world):
    game_id = tab.open_layout(SMALL).settle()
    network.flowing.clear()
    tab.click(3, 0)
    eventually(lambda: world.moves(game_id))
    tab.click(0, 0, "right")
    tab.page.reload()
    network.flowing.set()
    tab.shows("F#####", *UNDER_THE_TOP)
    assert tab.settle() == game_id
    assert world.moves(game_id) == ["reveal 3,0", "flag 0,0"]


def test_a_second_tab_follows_the_game_and_can_play_on(tab, new_tab, world):
    tab.open_layout(SMALL).click(3, 0)
    game_id = tab.settle()
    second = new_tab(beside=tab).open()
    second.shows("######", *UNDER_THE_TOP)
    second.click(0, 0, "right")
    tab.shows("F#####", *UNDER_THE_TOP)
    tab.click(1, 1)
    second.shows("F11###", *UNDER_THE_TOP)
    assert world.moves(game_id) == ["reveal 3,0", "flag 0,0", "chord 1,1"]


def test_a_click_follows_a_move_that_another_device_made_first(tab, world, expected_failures):
    expected_failures.append("409")
    tab.open_layout(SMALL).click(0, 5, "right")
    game = world.call("GET", f"/games/{tab.settle()}", tab.session())
    world.reveal(tab.session(), game, [(3, 0)])
    tab.click(0, 0, "right")
    tab.shows("F####F", *UNDER_THE_TOP)
    assert world.moves(tab.settle()) == ["flag 0,5", "reveal 3,0", "flag 0,0"]


def test_a_lost_reply_is_not_doubled_when_another_device_moves_before_the_retry(
    tab, network, world, expected_failures
):
    expected_failures += ["ERR_CONTENT_LENGTH_MISMATCH"]
    tab.open_layout(SMALL).settle()
    session = tab.session()

    def answer(request):
        reply = network.forward(request)
        if not request.moves or not json.loads(reply.body)["applied"]:
            return reply
        world.reveal(session, json.loads(reply.body), [(3, 0)])
        return Loss.CUT

    network.answer = answer
    tab.click(0, 0, "right")
    tab.shows("F#####", *UNDER_THE_TOP)
    assert world.moves(tab.settle()) == ["flag 0,0", "reveal 3,0"]


def test_a_game_that_is_gone_gives_way_to_a_new_one(tab, world, expected_failures):
    expected_failures.append("404")
    untouched = tab.open().settle()
    world.call("DELETE", f"/games/{untouched}", tab.session())
    tab.click(4, 4)
    tab.shows(*opened().board.rows_as_text())
    expect(tab.page.locator("#notice")).to_be_empty()

    world.call("DELETE", f"/games/{tab.settle()}", tab.session())
    tab.click(0, 0, "right")
    expect(tab.page.locator("#notice")).to_contain_text("expired or was abandoned")
    tab.shows(*["#" * 9] * 9)


def test_a_failed_deal_is_explained_and_keeps_the_flags(tab, network, world, expected_failures):
    expected_failures.append("422")
    refusal = json_reply(422, {"code": "deal_failed"})
    network.answer = lambda request: (
        refusal if b"reveal" in request.body else network.forward(request)
    )
    tab.open_layout(SMALL)
    network.flowing.clear()
    tab.click(3, 0)
    tab.click(0, 0, "right")
    network.flowing.set()
    expect(tab.page.locator("#notice")).to_contain_text("Try another cell")
    assert world.moves(tab.settle()) == ["flag 0,0"]
    expect(tab.page.get_by_role("timer")).to_have_text("0.0")
