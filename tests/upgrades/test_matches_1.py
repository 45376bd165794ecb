"""Matches, their lists, queues, watchers and ratings in format 1 open whole, and play goes on."""

import json

import pytest

from minesweeper.storage.matches import watchers
from tests.support.api.client import Guest, expect, refused
from tests.support.api.matches import path, play, quick, ratings, read, safe_moves, send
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
        assert holds(read(ada, match), match)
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


def test_a_waiting_duel_is_paired_and_a_finished_one_rated(site, guests):
    ada, bob = guests
    for guest in guests:
        assert quick(guest, difficulty="expert")["id"] == THEN["matches"]["waiting"]["id"]
    site.settle()
    gain = read(bob, THEN["matches"]["pending"])["players"][0]["rating_change"]
    assert ratings(ada) == {"beginner": (THEN["ladder"]["entries"][0]["rating"] + gain, 6)}


def test_a_match_of_a_later_format_is_refused_and_left_alone(site, guests):
    [item] = [it for it in THEN["items"]["matches"] if it["pk"]["S"] == f"match#{LIVE['id']}"]
    put(site, "matches", item | {"f": {"N": "2"}})
    before = site.everything()
    refused(send(guests[0], LIVE, ("flag", 0, 0), version=1), 503, "unavailable")
    refused(guests[0].post(path(LIVE, "leave")), 503, "unavailable")
    assert site.everything() == before
