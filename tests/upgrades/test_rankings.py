"""The items of following and of the later rankings open whole, and older wins join by a rebuild."""

import json

from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from tests.support.api.client import Guest, expect
from tests.upgrades.test_format_1 import FIXTURES, holds, put
from tests.upgrades.test_moderation_formats import signed_in

THEN = json.loads((FIXTURES / "rankings-and-following.json").read_text())


def load(site, tables):
    for table, items in tables.items():
        for item in items:
            put(site, table, item)


def test_they_read_as_they_did_and_an_erasure_finds_the_list(site):
    site.now = THEN["now"]
    load(site, THEN["items"])
    ada, bob = (Guest(site.http, session=signed_in(site, it)) for it in THEN["refresh_tokens"])
    for path, reply in THEN["replies"].items():
        assert holds(expect(site.http.get(path, headers=bearer(ada))), reply)
    assert rebuild(site.backend) == RebuildSummary(games_read=4)
    expect(bob.delete("/v1/me"), 202)
    site.settle()
    assert [it["sk"]["S"] for it in site.items("players") if bob.id in str(it)] == ["profile"]


def bearer(guest):
    return {"authorization": f"Bearer {guest.session['access_token']}"}


def test_wins_of_format_2_join_the_rankings_by_a_rebuild(site):
    load(site, json.loads((FIXTURES / "format-2-items.json").read_text()))
    by_time = site.board()["entries"]
    assert by_time
    assert site.board(ranking="bbbv_per_s")["total"] == site.board(ranking="no_flag")["total"] == 0
    rebuild(site.backend)
    assert site.board()["entries"] == by_time
    assert site.board(ranking="bbbv_per_s")["total"] == len(by_time)
    assert site.board(ranking="no_flag")["total"] > 0
