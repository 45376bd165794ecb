"""Games, counted games and best times of format 2 open whole, and play goes on from them."""

import json

import pytest

from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import Guest, clearing, expect
from tests.support.games.replays import verdicts
from tests.upgrades.test_format_1 import FIXTURES, holds, put

ITEMS = json.loads((FIXTURES / "format-2-items.json").read_text())
THEN = json.loads((FIXTURES / "format-2-replies.json").read_text())
REPLAYS = list(map(json.loads, (FIXTURES / "format-2-replays.jsonl").read_text().splitlines()))


@pytest.fixture
def ada(site):
    site.now = THEN["now"]
    for table, items in ITEMS.items():
        for item in items:
            put(site, table, item)
    session = site.http.post("/v1/tokens", json={"refresh_token": THEN["refresh_token"]})
    return Guest(site.http, session=expect(session))


def replay(guest, game):
    return expect(guest.get(f"/v1/games/{game['id']}/replay"))


def test_games_and_leaderboards_read_as_they_did_also_after_a_rebuild(site, ada):
    for _ in range(2):
        assert all(holds(ada.resume(game), game) for game in THEN["games"].values())
        assert holds(site.board(), THEN["board"])
        rebuild(site.backend)


def test_a_held_win_can_still_be_approved(site, ada):
    rulings.rule_on(site.backend, THEN["games"]["held"]["id"], WinStatus.APPROVED)
    assert site.ranking() == [(1, "Ada", 1500), (2, "Bob", 1900)]


@pytest.mark.parametrize(
    ("name", "seed", "arrivals"),
    [("live", "live", [0, 3220, 13_987]), ("without_arrivals", "older", [None] * 3)],
)
def test_live_games_are_played_to_a_win(site, ada, name, seed, arrivals):
    site.now += 9500
    game = THEN["games"][name]
    game = ada.play(game, ("unflag", 8, 8), *clearing(game, seed))
    assert game["result"]["ranked"]
    assert [move["at_ms"] for move in replay(ada, game)["moves"][:3]] == arrivals


def test_replays_are_served_and_verified_as_they_were(ada):
    assert all(holds(replay(ada, then), then) for then in REPLAYS)
    assert [(v["ok"], v["suspicions"]) for v in verdicts(REPLAYS)] == [(True, [])] * 3
