"""Moderation on what release 1.0 stored, and moderation's own items in format 1."""

import json

import pytest

from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.personal_data.rebuild import rebuild
from tests.support.api.client import Guest, expect, invalid, refused
from tests.support.api.moderator import Moderator, report
from tests.upgrades.test_format_1 import FIXTURES, ITEMS, THEN, holds, put

STORED = json.loads((FIXTURES / "moderation-1.json").read_text())


def signed_in(site, refresh_token):
    return expect(site.http.post("/v1/tokens", json={"refresh_token": refresh_token}))


@pytest.fixture
def released(site):
    site.now = THEN["now"]
    for table, items in ITEMS.items():
        for item in items:
            put(site, table, item)
    for worker in WORKERS:
        site.aws.take(worker)
    return Moderator(site.http, site.backend)


def test_a_win_that_the_release_flagged_is_in_the_queue_before_and_after_a_rebuild(site, released):
    newer = site.win(site.guest(), 300, seed="bot", difficulty="intermediate")
    site.settle()
    both = [("flagged", THEN["flagged"]), ("flagged", newer["id"])]
    assert (released.queued(limit=1), released.queue()[0]["doubt"]) == (both, None)
    rebuild(site.backend)
    assert sorted(released.queued(limit=1)) == sorted(both)
    assert None not in [item["doubt"] for item in released.queue()]


def test_a_ruling_on_a_win_that_the_release_flagged_can_be_undone(released):
    ruling = released.rule("remove", {"id": THEN["flagged"]})
    assert released.queue() == []
    released.undo(ruling)
    assert released.queued() == [("flagged", THEN["flagged"])]


def test_the_releases_players_are_found_by_id_and_after_a_rebuild_by_name(site, released):
    [ada] = released.find(THEN["profile"]["id"])
    assert released.find("ada") == []
    rebuild(site.backend)
    assert released.find("ada") == [ada]


def test_stored_rulings_reports_and_refused_names_read_and_work_as_they_did(site):
    site.now = STORED["now"]
    for table, item in STORED["items"]:
        put(site, table, item)
    tokens = STORED["refresh_tokens"]
    ada, bob = (Guest(site.http, session=signed_in(site, tokens[it])) for it in ("ada", "bob"))
    mo = Moderator(site.http, site.backend, session=signed_in(site, tokens["mo"]))
    site.settle()
    assert holds(mo.queue(), STORED["queue"])
    assert holds(mo.log(), STORED["log"])
    assert holds(mo.player(ada), STORED["ada"])
    assert [player["id"] for player in mo.find("player 7")] == [ada.id]
    refused(ada.request("PATCH", "/v1/me", json={"name": "Ada"}), 403, "forbidden")
    assert list(invalid(bob.request("PATCH", "/v1/me", json={"name": "An Admin"}))) == ["name"]
    expect(report(ada, bob, reason="name"), 202)
    assert mo.player(bob)["open_reports"] == 1

    for ruling in mo.log(player_id=ada.id):
        mo.undo(ruling)
    shown = mo.player(ada)
    assert (shown["player"]["name"], shown["open_reports"]) == ("Ada", 1)
    assert [game["unranked_reasons"] for game in shown["games"]] == [["held"]] * 2
