import pytest

from minesweeper.storage.games import games
from tests.support.api.client import TWO_MINES, expect, invalid, refused
from tests.support.api.site import DAY, HOUR


@pytest.fixture
def game(ada):
    return ada.start(layout=TWO_MINES)


def test_a_reveal_lists_the_cells_that_it_opened(ada, game):
    game = ada.play(game, ("reveal", 2, 0))
    assert game["opened"] == [[row, col, 2 - row] for row in (1, 2) for col in range(4)]
    assert ada.play(game, ("reveal", 0, 2))["opened"] == [[0, 2, 1]]


def test_the_flag_route_sets_and_clears_but_never_toggles(ada, game):
    path = f"/v1/games/{game['id']}/flag"
    assert expect(ada.post(path, version=0, row=0, col=0))["flags"] == 1
    assert expect(ada.post(path, version=1, row=0, col=0))["flags"] == 1
    assert expect(ada.post(path, version=2, row=0, col=0, flagged=False))["flags"] == 0


def test_the_version_grows_by_one_a_request_and_wasted_moves_count(ada, game):
    game = ada.play(game, ("unflag", 0, 0), ("chord", 0, 0), ("unflag", 0, 0))
    assert (game["version"], game["moves_count"], game["opened"]) == (1, 3, [])


def test_the_clock_runs_from_the_first_reveal_to_the_last_move(site, ada, game):
    game = ada.play(game, ("flag", 0, 0), ("reveal", 0, 0))
    site.now += 500
    assert (ada.resume(game)["started_at"], ada.resume(game)["elapsed_ms"]) == (None, 0)
    game = ada.play(game, ("reveal", 2, 0))
    site.now += 1500
    assert ada.resume(game)["elapsed_ms"] == 1500
    game = ada.play(game, ("reveal", 0, 1), ("reveal", 0, 2, 5))
    site.now += 9000
    game = ada.resume(game)
    assert game["started_at"] == "2027-01-01T12:00:00.500Z"
    assert (game["finished_at"], game["expires_at"]) == ("2027-01-01T12:00:02.000Z", None)
    assert (game["elapsed_ms"], game["status"]) == (1500, "won")
    assert game["result"] == {
        "time_ms": 1500,
        "mine_cells": [[0, 0], [0, 3]],
        "exploded": [],
        "seed": None,
        "bbbv": 3,
        "bbbv_solved": 3,
        "bbbv_per_s": 2.0,
        "efficiency": 0.6,
        "clicks": {"reveals": 4, "flags": 1, "chords": 0, "wasted": 1},
        "estimated_ms": None,
        "ranked": False,
        "unranked_reasons": ["practice", "custom_board"],
    }


def test_a_server_whose_clock_is_behind_cannot_turn_time_back(site, ada, game):
    game = ada.play(game, ("reveal", 2, 0))
    site.now += 1000
    game = ada.play(game, ("reveal", 0, 1))
    site.now -= 400
    assert ada.play(game, ("reveal", 0, 2))["result"]["time_ms"] == 1000


def test_moves_after_a_loss_are_dropped_and_the_board_stays_as_it_was(ada, game):
    game = ada.play(game, ("reveal", 2, 0), ("reveal", 0, 3), ("reveal", 0, 1))
    assert (game["status"], game["applied"], game["board"][0]) == ("lost", 2, "####")
    result = game["result"]
    assert (result["exploded"], result["bbbv_solved"], result["bbbv_per_s"]) == ([[0, 3]], 1, None)
    assert result["unranked_reasons"] == ["lost", "practice", "custom_board"]


@pytest.mark.parametrize("cell", [(3, 0), (-1, 0), (10**30, 0)])
def test_one_bad_coordinate_refuses_the_whole_batch(ada, game, cell):
    errors = invalid(ada.send(game, ("reveal", 0, 0), ("flag", *cell)))
    assert errors == {"moves.1.row": "must be from 0 to 2 on this board"}
    assert ada.resume(game) == game


def test_a_single_move_names_its_own_field(ada, game):
    reply = ada.post(f"/v1/games/{game['id']}/reveal", version=0, row=0, col=4)
    assert invalid(reply) == {"col": "must be from 0 to 3 on this board"}


def test_the_last_request_can_be_sent_again_by_any_route_with_any_t_ms(site, ada, game):
    first = expect(ada.post(f"/v1/games/{game['id']}/reveal", version=0, row=2, col=0))
    before = site.everything()
    assert ada.play(game, ("reveal", 2, 0, 77)) == first
    assert site.everything() == before


def test_the_request_that_ended_the_game_can_be_sent_again(ada, game):
    moves = ("reveal", 2, 0), ("reveal", 0, 0), ("flag", 0, 1)
    lost = ada.play(game, *moves)
    assert ada.play(game, *moves) == lost
    assert refused(ada.send(game, *moves[:2]), 409, "game_over")["game"] == ada.resume(game)
    refused(ada.send(lost, *moves), 409, "game_over")


@pytest.mark.parametrize("version", [0, 1, 3])
def test_any_other_wrong_version_gets_the_current_game(ada, game, version):
    ada.play(ada.play(game, ("flag", 0, 0)), ("flag", 0, 3))
    problem = refused(
        ada.send(game | {"version": version}, ("flag", 0, 0)), 409, "version_conflict"
    )
    assert problem["game"] == ada.resume(game)


def test_t_ms_is_kept_as_sent_but_never_runs_backwards(site, ada, game):
    game = ada.play(game, ("reveal", 2, 0, -5), ("flag", 0, 0, 900), ("flag", 0, 3, 300))
    site.now += 2000
    game = ada.play(game, ("reveal", 0, 1), ("reveal", 0, 2, 2**53 - 1))
    replay = expect(ada.get(f"/v1/games/{game['id']}/replay"))
    assert [move["t_ms"] for move in replay["moves"]] == [0, 900, 900, 2000, 2**53 - 1]
    assert (replay["client_timed"], replay["time_ms"]) == (False, 2000)


def test_a_warm_up_reads_the_game_and_changes_nothing(site, ada, game):
    path, before = f"/v1/games/{game['id']}/moves", site.everything()
    site.now += 1000
    warmed = expect(ada.post(path, version=9, moves=[], warm_up=True))
    assert (warmed, site.everything()) == (game | {"opened": [], "applied": 0}, before)
    move = {"action": "flag", "row": 0, "col": 0}
    assert "warm_up" in invalid(ada.post(path, version=0, moves=[move], warm_up=True))["moves"]


def test_a_failed_deal_leaves_the_game_as_it_was(ada, monkeypatch):
    game = ada.start(mode="no_guess")
    with monkeypatch.context() as patch:
        patch.setattr("minesweeper.engine.no_guess.MAX_WORK", 0)
        refused(ada.send(game, ("flag", 8, 8), ("reveal", 0, 0)), 422, "deal_failed")
    assert ada.resume(game) == game
    assert ada.play(game, ("reveal", 4, 4))["opened"]


def test_a_game_expires_seven_days_after_its_last_move_though_its_item_remains(site, ada, game):
    site.now += 7 * DAY - HOUR + 1
    ada.refresh()
    game = ada.play(game, ("flag", 0, 0))
    site.now += 7 * DAY - 1
    ada.refresh()
    site.aws.expire(site.now)
    assert ada.resume(game)["expires_at"] == "2027-01-15T11:00:00.001Z"

    site.now += 1
    path = f"/v1/games/{game['id']}"
    move = ada.send(game, ("flag", 0, 3))
    for reply in (ada.get(path), ada.delete(path), ada.get(f"{path}/replay"), move):
        refused(reply, 404, "not_found")
    assert (ada.games(), len(site.items("games"))) == ([], 1)
    site.aws.expire(site.now + 2000)
    assert site.items("games") == []


def test_a_finished_game_is_kept_and_cannot_be_abandoned(site, ada, game):
    ada.play(game, ("reveal", 0, 0))
    site.now += 400 * DAY
    site.aws.expire(site.now)
    ada.refresh()
    assert refused(ada.delete(f"/v1/games/{game['id']}"), 409, "game_over")["game"]["result"]


def test_an_abandoned_game_is_gone(ada, game):
    expect(ada.delete(f"/v1/games/{game['id']}"), 204)
    refused(ada.delete(f"/v1/games/{game['id']}"), 404, "not_found")
    refused(ada.send(game, ("flag", 0, 0)), 404, "not_found")


def test_abandoning_with_a_version_spares_moves_made_since(ada, game):
    path = f"/v1/games/{game['id']}"
    moved = ada.play(game, ("flag", 0, 0))
    conflict = refused(ada.delete(f"{path}?version=0"), 409, "version_conflict")
    assert conflict["game"]["board"] == moved["board"]
    refused(ada.delete(f"{path}?version=last"), 422, "invalid_request")
    expect(ada.delete(f"{path}?version={moved['version']}"), 204)


def test_a_move_between_the_read_and_the_deletion_spares_the_game(ada, game, monkeypatch):
    delete = games.delete

    def after_a_move(db, stored):
        ada.play(game, ("flag", 0, 0))
        delete(db, stored)

    monkeypatch.setattr(games, "delete", after_a_move)
    refused(ada.delete(f"/v1/games/{game['id']}?version=0"), 409, "version_conflict")
    assert [kept["flags"] for kept in ada.games()] == [1]
