import json

import pytest

from minesweeper.api.personal_data import export
from minesweeper.service.cursors import write_cursor
from minesweeper.storage.games import games
from tests.support.api.client import clearing, expect, invalid, refused


def pages(guest):
    cursor = {}
    while True:
        page = expect(guest.get("/v1/me/export", **cursor))
        yield page["data"]
        if not page["cursor"]:
            return
        cursor = {"cursor": page["cursor"]}


def test_the_export_holds_the_profile_scores_and_games_of_the_player_alone(site, ada, bob):
    win = site.win(ada, 5000)
    site.win(bob, 6000)
    site.next_seed = "the-secret-seed"
    live = ada.play(ada.start(difficulty="expert"), ("reveal", 8, 8))
    site.settle()

    [data] = pages(ada)
    [profile], [finished] = data["profile"], data["finished_games"]
    assert profile.items() >= expect(ada.get("/v1/me")).items()
    assert (profile["banned"], profile["account"], profile["refresh_tokens"]) == (False, None, 1)
    assert {(b["period"], b["time_ms"]) for b in data["best_times"]} == {
        (period, 5000) for period in ("all", "weekly", "daily")
    }
    assert finished.pop("replay") == expect(ada.get(f"/v1/games/{win['id']}/replay"))
    assert finished == ada.resume(win)
    [unfinished] = data["unfinished_games"]
    assert [(m["action"], m["row"], m["col"]) for m in unfinished.pop("moves")] == [
        ("reveal", 8, 8)
    ]
    assert unfinished == ada.resume(live) | {"abandoned": False}
    for secret in (bob.id, "the-secret-seed", ada.session["refresh_token"]):
        assert secret not in json.dumps(data)


def test_it_holds_daily_wins_matches_and_reports(site, ada, bob):
    daily = expect(ada.post("/v1/daily"), 201)
    seed = games.load(site.backend.db, daily["id"]).game.setup.seed
    site.now += 200_000
    ada.play(daily, *clearing(daily, seed, (8, 8))[1:])
    match = expect(ada.post("/v1/matches"), 201)
    expect(ada.post("/v1/reports", player_id=bob.id, reason="name", note="Rude"), 202)
    site.settle()

    [data] = pages(ada)
    assert [game["daily"] for game in data["finished_games"]] == ["2027-01-01"]
    assert data["daily_wins"] == [{"date": "2027-01-01"}]
    assert [found["id"] for found in data["matches"]] == [match["id"]]
    assert [report["note"] for report in data["reports_made"]] == ["Rude"]


def test_pages_give_every_game_once(site, ada):
    db = site.aws.backend().db
    stored = games.load(db, site.win(ada, 5000)["id"])
    copies = [f"copy{number}" for number in range(450)]
    for number, game_id in enumerate(copies, 1):
        games.create(db, stored._replace(id=game_id, touched_at=stored.finished_at + number))
    found = [[game["id"] for game in page["finished_games"]] for page in pages(ada)]
    assert len(found) >= 3
    assert [game_id for page in found for game_id in page] == [*reversed(copies), stored.id]


def test_a_page_may_end_after_any_record(site, ada, monkeypatch):
    site.win(ada, 5000)
    site.lose(ada)
    ada.start()
    site.settle()
    [whole] = pages(ada)
    monkeypatch.setattr(export, "PAGE_BYTES", 1)
    assert len(list(pages(ada))) > sum(map(len, whole.values()))
    assert json.loads("".join(export.export_json(site.backend, ada.id))) == whole


def test_the_longest_games_come_one_a_page_within_lambdas_limit(site, ada):
    db = site.aws.backend().db
    game = ada.play(ada.start(rows=100, cols=100, mines=9000), ("reveal", 50, 50))
    stored = games.load(db, game["id"])
    row, col = stored.game.board.grid.positions(stored.game.board.mines)[-1]
    idle, last = stored.game.moves[0], stored.game.moves[0]._replace(row=row, col=col)
    moves = [idle._replace(t_ms=10**8)] * 29_998 + [last]
    longest = stored._replace(game=stored.game.play_all(moves, site.now))
    for number in (1, 2):
        games.create(db, longest._replace(id=f"copy{number}", position=stored.position + number))
    found = [page for page in pages(ada) if "finished_games" in page]
    assert [len(page["finished_games"][0]["replay"]["moves"]) for page in found] == [30_000] * 2
    assert len(json.dumps(json.dumps(found[0]))) + 2 * export.PAGE_BYTES < 6_000_000


@pytest.mark.parametrize("position", ["nothing:1", "finished_games:x", "profile:", "profile"])
def test_a_cursor_that_no_page_gave_is_refused(ada, position):
    cursor = write_cursor(f"export#{ada.id}", position)
    assert "cursor" in invalid(ada.get("/v1/me/export", cursor=cursor))


def test_an_erased_player_has_no_export(ada):
    expect(ada.delete("/v1/me"), 202)
    refused(ada.get("/v1/me/export"), 401, "unauthorized")


def test_an_abandoned_daily_challenge_is_not_shown_as_one_that_goes_on(ada):
    daily = expect(ada.post("/v1/daily"), 201)
    expect(ada.request("DELETE", f"/v1/games/{daily['id']}"), 204)
    [data] = pages(ada)
    [kept] = data["unfinished_games"]
    assert (kept["id"], kept["abandoned"], kept["result"]) == (daily["id"], True, None)
