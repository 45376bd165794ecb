"""The client costs the ranked clock no time, and says what is so while the network fails."""

import json
import threading
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.network import Loss, Reply
from tests.support.web.world import SMALL, UNDER_THE_TOP

pytestmark = pytest.mark.xdist_group("web-network")

HTML = {"content-type": "text/html", "access-control-allow-origin": "*"}


def test_a_slow_request_stays_in_flight_beside_its_retries(tab, network, world):
    tab.open_layout(SMALL).click(3, 0)
    tab.settle()
    attempts, enough = [], threading.Event()

    def only_the_first_and_late(request):
        attempts.append(request)
        if len(attempts) > 1:
            # More than may be in flight together, so the client has had to give one up.
            if len(attempts) == 4:
                enough.set()
            return Loss.SILENCE
        enough.wait(60)
        return network.forward(request)

    network.answer = only_the_first_and_late
    with tab.page.expect_request("**/moves") as first:
        tab.click(0, 1)
    assert first.value.response().ok
    tab.shows("#1####", *UNDER_THE_TOP)
    assert world.moves(tab.settle()) == ["reveal 3,0", "reveal 0,1"]


def test_retries_stay_frequent_through_a_long_silence(tab, network, world):
    tab.page.clock.install()
    tab.open_layout(SMALL).click(3, 0)
    tab.settle()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000") + 60)
    tab.page.evaluate(
        """() => {
            const send = fetch;
            window.sentAt = [];
            window.fetch = (...request) => (sentAt.push(performance.now()), send(...request));
        }"""
    )
    with network.silent():
        tab.click(0, 1)
        tab.page.clock.run_for(40_000)
        sent_at = tab.page.evaluate("[...sentAt, performance.now()]")
        expect(tab.page.locator("#connection")).to_contain_text("No answer from the server")
    tab.page.clock.resume()
    assert sent_at[-1] - sent_at[0] >= 40_000
    assert max(later - at for at, later in pairwise(sent_at)) < 1600
    assert world.moves(tab.settle()) == ["reveal 3,0", "reveal 0,1"]


def test_a_proxys_refusals_keep_the_queue(tab, network, world, expected_failures):
    expected_failures += ["403", "404", "500", "502"]
    game_id = tab.open_layout(SMALL).settle()
    refusals = [
        Reply(404, HTML, b"<h1>Not found</h1>"),
        Reply(502, HTML, b"<h1>Bad gateway</h1>"),
        Reply(500, HTML | {"content-type": "application/json"}, b'{"message": "Internal"}'),
    ]
    network.answer = lambda _: refusals.pop() if refusals else Reply(403, HTML, b"<h1>No</h1>")
    tab.click(3, 0)
    tab.click(0, 0, "right")
    expect(tab.page.locator("#connection")).to_contain_text("blocking requests")
    network.answer = network.forward
    assert tab.settle() == game_id
    assert world.moves(game_id) == ["reveal 3,0", "flag 0,0"]


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_the_timer_agrees_with_the_server_after_an_outage_on_the_first_click(
    tab, network, world, lost
):
    tab.page.clock.install()
    game_id = tab.open_layout(SMALL).settle()
    with network.silent() as vanished:
        tab.click(3, 0)
        eventually(lambda: any(request.moves for request in vanished))
        if lost == "reply":
            network.forward(next(request for request in vanished if request.moves))
        tab.page.clock.fast_forward(600_000)
        world.skipped_ms += 600_000
    tab.shows("######", *UNDER_THE_TOP)
    shown = float(tab.page.get_by_role("timer").text_content())
    tab.click(0, 0, "right")
    tab.settle()
    game = world.call("GET", f"/games/{game_id}", tab.session())
    stamped = json.loads(next(r for r in reversed(network.requests) if r.moves).body)["moves"][0]
    assert (game["elapsed_ms"] > 600_000) == (lost == "reply")
    assert shown * 1000 == pytest.approx(game["elapsed_ms"], abs=60_000)
    assert stamped["t_ms"] == pytest.approx(game["elapsed_ms"], abs=60_000)
