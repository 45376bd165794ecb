"""Daily games, streaks and lists of wins open as they were stored."""

import json

from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from tests.support.api.client import Guest, expect, refused
from tests.upgrades.test_format_1 import FIXTURES, holds, put

THEN = json.loads((FIXTURES / "format-2-daily.json").read_text())


def test_they_read_as_they_did(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    session = site.http.post("/v1/tokens", json={"refresh_token": THEN["refresh_token"]})
    ada = Guest(site.http, session=expect(session))
    for path, reply in THEN["replies"].items():
        assert holds(expect(ada.request("GET", path)), reply), path
    refused(ada.post("/v1/daily"), 409, "already_played")
    # The win that is no challenge joins the later rankings.
    assert rebuild(site.backend) == RebuildSummary(games_read=3, games_recorded=1)
    assert rebuild(site.backend) == RebuildSummary(games_read=3)


def test_wins_of_format_1_are_on_a_players_page_after_a_rebuild(site):
    site.now = json.loads((FIXTURES / "format-1-replies.json").read_text())["now"]
    for table, items in json.loads((FIXTURES / "format-1-items.json").read_text()).items():
        for item in items:
            put(site, table, item)
    [best, *_] = site.board()["entries"]
    path = f"/v1/players/{best['player']['id']}"
    page = expect(site.http.get(path))
    assert (page["bests"][0]["rank"], page["stats"][0]["best_bbbv_per_s"]) == (1, None)
    rebuild(site.backend)
    [win] = expect(site.http.get(f"{path}/wins"))["wins"]
    speed = expect(site.http.get(path))["stats"][0]["best_bbbv_per_s"]
    assert (win["game_id"], speed) == (
        best["game_id"],
        win["bbbv"] * 10**6 // win["time_ms"] / 1000,
    )
