"""Each caller's share of the time that costly routes take."""

import pytest

from minesweeper.api.grants import SHARES
from minesweeper.service.callers import Caller
from minesweeper.service.players import shares
from minesweeper.storage.errors import Unavailable
from tests.support.api.client import expect, refused
from tests.support.api.matches import duel, path


@pytest.fixture
def replay(site, ada):
    return f"/v1/games/{site.win(ada, 9000)['id']}/replay"


def until_refused(ask):
    """How many are answered."""
    return next(count for count in range(20) if ask().status_code == 429)


def test_the_one_who_floods_is_refused_until_their_share_is_earned_back(site, ada, bob, replay):
    game = ada.start()
    site.cpu_ms = 2000
    assert until_refused(lambda: ada.get(replay)) == 3
    for reply in (
        ada.get(replay.replace("replay", "analysis")),
        ada.post(f"/v1/games/{game['id']}/hint", version=0),
        ada.get("/v1/me/export"),
    ):
        refused(reply, 429, "rate_limited")
        assert reply.headers["retry-after"] == "5"
    ada.play(game, ("reveal", 0, 0))
    expect(bob.get(replay)), expect(site.http.get(replay))
    site.address = "192.0.2.2"
    assert ada.get(replay).status_code == 429
    site.now += 5000
    assert until_refused(lambda: ada.get(replay)) == 1


def test_without_a_good_token_the_caller_is_the_address_or_its_64(site, ada, bob, replay):
    replays = path(duel(site, ada, bob), "replays")
    site.cpu_ms, site.address = 2000, "2001:db8::1"
    assert until_refused(lambda: site.http.get(replays)) == 3
    site.address = "2001:db8::2"
    assert site.http.get(replay, headers={"authorization": "Bearer forged"}).status_code == 429
    expect(bob.get(replay))
    site.address = "2001:db8:0:1::1"
    expect(site.http.get(replay))


def test_new_guests_get_an_address_no_more_than_its_own_share(site, replay):
    site.cpu_ms = 2000
    assert until_refused(lambda: site.guest().get(replay)) == 7
    site.address = "192.0.2.2"
    expect(site.guest().get(replay))


def test_what_concurrent_requests_overdraw_is_owed_by_their_caller_alone(site, ada, bob, replay):
    for _ in range(20):
        shares.charge(site.backend, Caller.of(ada.id, site.address), 2000)
    assert ada.get(replay).headers["retry-after"] == "175"
    expect(bob.get(replay))


def test_an_ordinary_request_is_not_counted_and_a_large_one_writes_only_shares(site, ada, replay):
    before = site.items("players")
    site.cpu_ms = shares.FREE_MS
    expect(ada.get(replay))
    assert site.items("players") == before
    site.cpu_ms += 1
    expect(ada.get(replay))
    written = [item["pk"]["S"] for item in site.items("players") if item not in before]
    assert [key.startswith(SHARES.key_prefix) for key in written] == [True, True]


def test_work_that_cannot_be_charged_is_still_answered(site, ada, replay, monkeypatch):
    def fail(*_):
        raise Unavailable("the disk is full")

    monkeypatch.setattr(shares.shares, "add_debt", fail)
    site.cpu_ms = 2000
    expect(ada.get(replay))
