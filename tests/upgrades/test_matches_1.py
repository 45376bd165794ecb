"""Matches, their lists, queues, watchers and ratings in format 1 open whole, and play goes on."""

import json

import pytest

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.storage.matches import watchers
from tests.support.api.client import Guest, expect, refused
from tests.support.api.matches import (
    beat,
    ladder,
    path,
    play,
    quick,
    ratings,
    read,
    safe_moves,
    send,
)
from tests.support.api.moderator import Moderator
from tests.upgrades.test_format_1 import FIXTURES, holds, put

THEN = json.loads((FIXTURES / "matches-1.json").read_text())
LIVE = THEN["matches"]["live"]


@pytest.fixture
def guests(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    sessions = (
        site.http.post("/v1/tokens", json={"refresh_token": it}) for it in THEN["refresh_tokens"]
    )
    return [Guest(site.http, session=expect(session)) for session in sessions]


def test_matches_replays_the_list_and_the_ladder_read_as_they_did(guests):
    ada, _ = guests
    for match in THEN["matches"].values():
        # Release 1.1 went on offering a rematch that had been cancelled.
        cancelled = match["next_id"] == THEN["matches"]["cancelled"]["id"]
        assert holds(read(ada, match), match | {"next_id": None} if cancelled else match)
    assert [match["id"] for match in ada.pages("/v1/matches", "matches")] == THEN["list"]
    assert holds(expect(ada.get(path(THEN["matches"]["rated"], "replays"))), THEN["replays"])
    assert holds(expect(ada.get("/v1/ratings/beginner")), THEN["ladder"])


def test_a_running_match_goes_on_with_its_last_request_and_its_watchers(site, guests):
    ada, _ = guests
    retried = expect(send(ada, LIVE, THEN["last_move"]["move"], version=0))
    assert (retried["opened"], retried["revision"]) == (
        THEN["last_move"]["opened"],
        LIVE["revision"],
    )
    assert play(ada, LIVE, *safe_moves(LIVE, "race-16")[1:])["result"]["winner_id"] == ada.id
    watching = watchers.load(site.backend.db, LIVE["id"])
    assert watching.connection_ids == ["player-socket", "spectator-socket"]
    assert watchers.watched_by(site.backend.db, "player-socket") == LIVE["id"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_waiting_duel_is_paired_whoever_asks_first(guests, first):
    for guest in (guests[first], guests[1 - first]):
        paired = quick(guest, difficulty="expert")
    assert paired["status"] == "countdown"
    assert [quick(guest)["id"] for guest in guests] == [paired["id"]] * 2
    waited = read(guests[0], THEN["matches"]["waiting"])
    assert paired["id"] == (waited["moved_to"] or waited["id"])


def test_a_waiting_duel_is_given_up_for_another_difficulty(guests):
    moved = quick(guests[0])
    assert read(guests[0], THEN["matches"]["waiting"])["moved_to"] == moved["id"]


def test_a_finished_duel_is_judged_and_the_ratings_go_on(site, guests):
    ada, bob = guests
    site.settle()
    assert read(bob, THEN["matches"]["pending"])["rating_note"] == "not_played"
    match = beat(site, bob, ada)
    site.settle()
    loss = read(ada, match)["players"][1]["rating_change"]
    assert ratings(ada) == {"beginner": (THEN["ladder"]["entries"][0]["rating"] + loss, 6)}


def test_a_stored_rating_of_1800_is_held_at_once(site, guests):
    ada, _ = guests
    site.hold_under = DEFAULT_HOLD_UNDER
    site.go_cold()
    mo = Moderator(site.http, site.backend)
    assert (ladder(ada), mo.queued()) == ([("Bob", 1193)], [("rating", ada.id)])
    assert expect(ada.get("/v1/me"))["ratings"][0]["held"]
    mo.rule("approve", ada, difficulty="beginner")
    assert (ladder(ada), mo.queue()) == ([("Ada", 1807), ("Bob", 1193)], [])


def test_stored_losses_are_given_back_and_a_stored_duel_can_be_overturned(site, guests):
    ada, bob = guests
    mo = Moderator(site.http, site.backend)
    ruling = mo.rule("remove", THEN["matches"]["rated"])
    assert read(ada, THEN["matches"]["rated"])["players"][0]["rating_change"] < 0
    mo.undo(ruling)
    mo.rule("ban", ada)
    site.settle()
    assert ratings(bob) == {"beginner": (1500, 5)}


def test_a_match_of_a_later_format_is_refused_and_left_alone(site, guests):
    [item] = [it for it in THEN["items"]["matches"] if it["pk"]["S"] == f"match#{LIVE['id']}"]
    put(site, "matches", item | {"f": {"N": "4"}})
    before = site.everything()
    refused(send(guests[0], LIVE, ("flag", 0, 0), version=1), 503, "unavailable")
    refused(guests[0].post(path(LIVE, "leave")), 503, "unavailable")
    assert site.everything() == before
