"""Following players, and the leaderboards among them."""

from types import SimpleNamespace

import pytest

from minesweeper.service.ids import derived_id
from minesweeper.service.personal_data.erasure import erase
from minesweeper.service.players import follows
from minesweeper.storage.players import following, players
from minesweeper.storage.players.players import Player
from tests.support.api.client import expect, refused
from tests.support.api.daily import win_daily
from tests.support.api.moderator import set_banned


def strangers(site, count):
    made = [Player(derived_id(str(number)), "Player", site.now) for number in range(count)]
    for player in made:
        site.backend.db.write(players.put_profile(player))
    return made


def during_the_next_follow(monkeypatch, act):
    """After its reads, and before its write."""
    real = following.follow_writes

    def interrupted(*ids):
        monkeypatch.setattr(following, "follow_writes", real)
        act()
        return real(*ids)

    monkeypatch.setattr(following, "follow_writes", interrupted)


def test_following_and_unfollowing_may_be_repeated_and_go_one_way(site, ada, bob):
    for _ in range(2):
        expect(ada.follow(bob), 204)
    listed = [{"id": bob.id, "name": "Bob"}]
    assert expect(ada.get("/v1/me/following")) == {"players": listed, "cursor": None}
    assert expect(ada.get("/v1/me/export"))["data"]["following"] == listed
    assert (bob.followed_ids(), ada.id in bob.get("/v1/me/export").text) == (set(), False)
    for player_id in (bob.id, bob.id, "nobody"):
        expect(ada.delete(f"/v1/me/following/{player_id}"), 204)
    assert ada.followed_ids() == set()
    assert not [it for it in site.items("players") if it["pk"]["S"] == bob.id and ada.id in str(it)]


def test_only_another_living_player_can_be_followed(site, ada, bob):
    refused(ada.follow(ada), 422, "invalid_request")
    expect(bob.delete("/v1/me"), 202)
    for player in (bob, SimpleNamespace(id="a" * 20), SimpleNamespace(id="x" * 5000)):
        refused(ada.follow(player), 404, "not_found")
    refused(bob.follow(ada), 401, "unauthorized")


def test_the_limit_holds_in_a_race_and_an_erased_player_takes_no_place(site, ada, monkeypatch):
    *first, winner, loser = strangers(site, 101)
    for player in first:
        follows.follow(site.backend, ada.id, player.id)
    during_the_next_follow(monkeypatch, lambda: expect(ada.follow(winner), 204))
    assert "you follow 100" in refused(ada.follow(loser), 422, "invalid_request")["detail"]
    expect(ada.follow(winner), 204)
    paged = [it["id"] for it in ada.pages("/v1/me/following", "players", limit=50)]
    assert paged == sorted(it.id for it in (*first, winner))

    erase(site.backend, winner.id)
    expect(ada.follow(loser), 204)
    assert ada.followed_ids() == {it.id for it in (*first, loser)}


@pytest.mark.parametrize(("who", "status"), [("ada", 401), ("bob", 404)])
def test_an_erasure_during_a_follow_leaves_nothing(site, ada, bob, monkeypatch, who, status):
    gone = ada if who == "ada" else bob
    during_the_next_follow(monkeypatch, lambda: erase(site.backend, gone.id))
    expect(ada.follow(bob), status)
    assert not [it for it in site.items("players") if it["sk"]["S"].startswith("follow")]


def test_an_erased_player_leaves_more_lists_than_one_pass_takes(site, ada, monkeypatch):
    monkeypatch.setattr(following, "_FOLLOWERS_PER_PASS", 2)
    for fan in strangers(site, 5):
        follows.follow(site.backend, fan.id, ada.id)
    expect(ada.delete("/v1/me"), 202)
    site.settle()
    assert [it["sk"]["S"] for it in site.items("players") if ada.id in str(it)] == ["profile"]


def test_the_daily_challenge_among_friends_drops_the_banned_and_the_erased(site, ada, bob):
    def friends():
        shown = expect(ada.get("/v1/daily/leaderboard/me", among="following"))
        assert (shown["total"], shown["me"]) == (len(shown["entries"]), None)
        return [(entry["rank"], entry["player"]["name"]) for entry in shown["entries"]]

    cy = site.guest("Cy")
    for seconds, guest in [(60, site.guest("Stranger")), (70, bob), (80, cy)]:
        win_daily(site, guest, seconds * 1000)
    site.settle()
    for guest in (bob, cy):
        expect(ada.follow(guest), 204)
    assert friends() == [(1, "Bob"), (2, "Cy")]
    set_banned(site.backend, bob.id, True)
    assert (friends(), ada.followed_ids()) == ([(1, "Cy")], {bob.id, cy.id})
    expect(cy.delete("/v1/me"), 202)
    assert (friends(), ada.followed_ids()) == ([], {bob.id})
