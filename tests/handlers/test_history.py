import json

import pytest

from tests.support.api.client import TWO_MINES, expect, invalid, refused
from tests.support.api.site import DAY, MINUTE


def ids(games):
    return [game["id"] for game in games]


@pytest.mark.parametrize("limit", [1, 2, 5, 50])
def test_games_of_one_millisecond_are_listed_newest_created_first(ada, bob, limit):
    games = [ada.start(layout=TWO_MINES) for _ in range(8)]
    bob.start()
    for game in (games[5], games[1], games[2]):
        ada.play(game, ("reveal", 0, 0))
    assert ids(ada.games("finished", limit=limit)) == ids(games[n] for n in (5, 2, 1))
    assert ids(ada.games(limit=limit)) == ids(games[n] for n in (7, 6, 4, 3, 0))


@pytest.mark.parametrize("limit", [1, 3])
def test_finished_games_are_listed_by_their_finish(site, ada, limit):
    games = [ada.start(layout=TWO_MINES) for _ in range(4)]
    for number in (2, 3, 1, 0):
        site.now += 1
        ada.play(games[number], ("reveal", 0, 0))
    listed = ada.games("finished", limit=limit)
    assert ids(listed) == ids(games[n] for n in (0, 1, 3, 2))
    assert {game["created_at"] for game in listed} == {games[0]["created_at"]}


def test_a_list_has_20_games_by_default_and_no_cursor_on_its_last_page(ada):
    for _ in range(21):
        ada.start()
    page = expect(ada.get("/v1/games", unknown="ignored", cursor=""))
    assert (len(page["games"]), bool(page["cursor"])) == (20, True)
    assert expect(ada.get("/v1/games", limit=21))["cursor"] is None


def test_listing_unfinished_games_reads_no_finished_one(site, ada):
    live = ada.start()
    for _ in range(5):
        site.lose(ada)
    with site.tap.listening() as calls:
        assert ada.games() == [live]
    query, batch = calls
    assert "FilterExpression" not in query.request
    assert batch.parts[0][2]["Keys"] == [{"i": {"S": live["id"]}}]


def test_a_live_game_is_found_behind_a_heap_of_expired_ones(site, ada, monkeypatch):
    monkeypatch.setattr("minesweeper.service.games.history._REFILL", 2)
    live = ada.start()
    for _ in range(40):
        ada.start()
    for _ in range(2):
        site.now += 4 * DAY
        ada.refresh()
        live = ada.play(live, ("flag", 0, 0))
    first = expect(ada.get("/v1/games", limit=1))
    assert (first["games"], bool(first["cursor"])) == ([], True)
    assert ids(ada.games(limit=1)) == [live["id"]]


def test_a_cursor_serves_only_its_own_list_and_player_unaltered(site, ada, bob):
    for guest in (ada, bob):
        guest.start()
        guest.start()
        site.win(guest, MINUTE)
    site.settle()
    games = expect(ada.get("/v1/games", limit=1))["cursor"]
    board = site.board(limit=1)["cursor"]
    misuses = [
        (bob, "/v1/games", {"cursor": games}),
        (ada, "/v1/games", {"cursor": games, "status": "finished"}),
        (ada, "/v1/games", {"cursor": board}),
        (ada, "/v1/leaderboards/beginner", {"cursor": games}),
        (ada, "/v1/leaderboards/expert", {"cursor": board}),
        (ada, "/v1/leaderboards/beginner", {"cursor": board, "mode": "no_guess"}),
        (ada, "/v1/leaderboards/beginner", {"cursor": board, "period": "daily"}),
    ]
    for path, cursor in (("/v1/games", games), ("/v1/leaderboards/beginner", board)):
        changed = [
            cursor[:at] + ("B" if cursor[at] == "A" else "A") + cursor[at + 1 :]
            for at in range(len(cursor))
        ]
        others = [cursor[:-1], cursor + "A", cursor + "=", "é", "\0", "A" * 5000]
        misuses += [(ada, path, {"cursor": bad}) for bad in changed + others]
    for guest, path, params in misuses:
        assert list(invalid(guest.get(path, **params))) == ["cursor"]


def test_a_replay_is_its_owners_and_public_only_for_a_ranked_win(site, ada, bob):
    ranked, lost, live = site.win(ada, MINUTE), site.lose(ada), ada.start()
    practice = ada.play(
        ada.start(layout=TWO_MINES), *[("reveal", *c) for c in [(2, 0), (0, 1), (0, 2)]]
    )
    path = "/v1/games/{id}/replay".format
    for game in (ranked, lost, practice):
        assert expect(ada.get(path(**game)))["status"] == game["status"]
    for game in (lost, live, practice):
        refused(bob.get(path(**game)), 404, "not_found")
        refused(site.http.get(path(**game)), 404, "not_found")

    replay = expect(site.http.get(path(**ranked), headers={"authorization": "Bearer nonsense"}))
    assert (replay["format"], replay["dealer"], replay["ranked"]) == (1, 1, True)
    assert replay["player"] == {"id": ada.id, "name": "Ada"}
    assert (replay["seed"], replay["commitment"]) == (
        ranked["result"]["seed"],
        ranked["commitment"],
    )


def test_the_largest_page_of_games_fits_in_a_lambda_reply(ada):
    for _ in range(2):
        ada.play(ada.start(rows=100, cols=100, mines=9999, seed="🎲" * 64), ("reveal", 0, 0))
    two_games = ada.get("/v1/games", status="finished").text
    assert 4_000_000 < len(json.dumps(two_games)) * 25 < 6_000_000
