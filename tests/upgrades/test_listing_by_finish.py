"""Games that releases 1.0 and 1.1 listed by their creation come to be listed by their finish."""

import json

import pytest

from minesweeper.service.cursors import write_cursor
from minesweeper.service.games import history, relisting
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.service.puzzles import mistakes
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import FINISHES_BELOW
from tests.support.api.client import TWO_MINES, Guest, expect
from tests.support.api.puzzles import take
from tests.upgrades.test_format_1 import FIXTURES, put
from tests.upgrades.test_moderation_formats import signed_in

COUNT = 7
BY_FINISH = [f"{number:020}" for number in range(COUNT)]


@pytest.fixture(params=[1, 2])
def ada(request, site, monkeypatch):
    """Has copies of a released game, of which the first created was the last finished."""
    monkeypatch.setattr(history, "_MAX_RELISTED", 3)
    monkeypatch.setattr(relisting, "_BATCH", 2)
    items, then = (
        json.loads((FIXTURES / f"format-{request.param}-{name}.json").read_text())
        for name in ("items", "replies")
    )
    site.now = then["now"]
    for item in items["players"]:
        put(site, "players", item)
    ada = Guest(site.http, session=signed_in(site, then["refresh_token"]))
    game = next(item for item in items["games"] if item["p"]["S"] == f"f#{ada.id}")
    for number, game_id in enumerate(BY_FINISH):
        created, finished = int(game["c"]["N"]) + 1000 * number, int(game["t"]["N"]) - number
        changes = {"i": {"S": game_id}, "c": {"N": str(created)}, "t": {"N": str(finished)}}
        put(site, "games", game | changes)
    return ada


def ids(listed):
    return [game["id"] for game in listed]


def stored(site):
    return games.load_many(site.backend.db, BY_FINISH)


def test_they_are_listed_among_newer_ones_and_stay_as_they_were(site, ada):
    before, newer = stored(site), site.lose(ada)
    assert ids(ada.games("finished", limit=2)) == [newer["id"], *BY_FINISH]
    assert stored(site) == before
    with site.tap.listening() as calls:
        ada.games("finished")
    assert [call.operation for call in calls] == ["Query", "Query", "BatchGetItem"]


def test_a_page_has_those_that_the_index_has_yet_to_take_in(site, ada, monkeypatch):
    monkeypatch.setattr(history, "_MAX_RELISTED", 100)
    listed = games.listed
    monkeypatch.setattr(
        games, "listed", lambda *asked: [it for it in listed(*asked) if it[0] >= FINISHES_BELOW]
    )
    assert ids(expect(ada.get("/v1/games", status="finished", limit=4))["games"]) == BY_FINISH[:4]


def test_a_released_cursor_gives_the_games_that_its_pages_had_not(site, ada):
    cursor = write_cursor(f"f#{ada.id}", str(stored(site)[BY_FINISH[4]].position))
    found = []
    while cursor:
        page = expect(ada.get("/v1/games", status="finished", limit=1, cursor=cursor))
        found, cursor = found + page["games"], page["cursor"]
    assert ids(found) == BY_FINISH[:4]


def test_after_a_rebuild_the_first_page_is_whole(site, ada):
    rebuild(site.backend)
    assert ids(expect(ada.get("/v1/games", status="finished"))["games"]) == BY_FINISH


def test_a_damaged_game_holds_none_up(site, ada):
    for item in site.items("games")[-2:]:
        put(site, "games", item | {"b": {"B": "AAAAAAAA"}})
    assert ids(ada.games("finished")) == BY_FINISH[:-2]


def test_a_new_mistake_comes_before_older_games_that_are_not_relisted_yet(site, ada, monkeypatch):
    monkeypatch.setattr(mistakes, "RECENT_GAMES", COUNT)
    game = ada.play(ada.start(layout=TWO_MINES), ("reveal", 2, 0), ("reveal", 0, 0))
    assert take(ada, "my_mistakes")["game_id"] == game["id"]
    assert relisting.last_finished(site.backend.db, ada.id, 3) == [game["id"], *BY_FINISH[:-3:-1]]
