"""A retry counts from where its player took over, and a replay says what kind of game it was."""

import json

import pytest
from typer.testing import CliRunner

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS
from minesweeper_app.cli import app
from tests.support.api.client import TWO_MINES, expect, invalid
from tests.support.api.daily import win_daily
from tests.support.api.moderator import Moderator
from tests.support.games.replays import run_verify, verdicts

OWN_MOVES = 3


def cell_by_cell():
    """An Intermediate layout, and a win that guesses its way through it row by row."""
    game = Game.seeded(PRESETS["intermediate"], "retry").play(Move(Action.REVEAL, 0, 0), 0)
    grid, mines = game.board.grid, game.board.mines
    for cell in grid.positions(grid.everywhere ^ mines):
        if not grid.at(*cell) & game.board.opened:
            game = game.play(Move(Action.REVEAL, *cell), 0)
    layout = ["".join(".*"[bool(grid.at(r, c) & mines)] for c in range(16)) for r in range(16)]
    return layout, [("reveal", move.row, move.col) for move in game.moves]


def replay_of(guest, game):
    return expect(guest.get(f"/v1/games/{game['id']}/replay"))


@pytest.fixture
def retry(site, ada):
    """Copied in two requests a second apart, and finished at a click every two seconds."""
    layout, moves = cell_by_cell()
    copied = [(*move, 0) for move in moves[:-OWN_MOVES]]
    game = ada.play(ada.start(layout=layout, copied_moves=len(copied)), *copied[:5])
    site.now += 1000
    game = ada.play(game, *copied[5:])
    assert game["elapsed_ms"] == 0
    for number, move in enumerate(moves[-OWN_MOVES:], 1):
        site.now += 2000
        game = ada.play(game, (*move, 2000 * number))
    return game


def test_the_result_counts_only_the_players_own_moves(retry):
    result = retry["result"]
    assert result["unranked_reasons"] == ["practice", "custom_board"]
    assert (result["time_ms"], result["bbbv_solved"]) == (6000, OWN_MOVES)
    assert (result["bbbv_per_s"], result["efficiency"]) == (0.5, 1)


def test_the_copied_guesses_are_not_the_players(ada, retry):
    analysis = expect(ada.get(f"/v1/games/{retry['id']}/analysis"))
    kinds = [move["kind"] for move in analysis["moves"]]
    assert kinds == ["copied"] * retry["copied_moves"] + ["needless_guess", "safe", "safe"]
    assert analysis["luck"] == 0.5
    assert analysis["explanation"].startswith("After taking over: won with 1 needless guess")


def test_verify_and_analyse_count_from_there_too(ada, retry):
    replay, copied = replay_of(ada, retry), retry["copied_moves"]
    [verdict] = verdicts(replay)
    assert (verdict["ok"], verdict["suspicions"]) == (True, [])
    assert f"a retry: its first {copied} moves were copied" in run_verify(replay).stdout
    assert verdicts(replay | {"copied_moves": 0})[0]["suspicions"]
    analysed = CliRunner().invoke(app, ["analyse", "-"], input=json.dumps(replay)).stdout
    assert f"needless guesses 1, wasted clicks 0, clicks 3, copied moves {copied}" in analysed


@pytest.mark.parametrize("order", [{}, {"seed": "mine"}, {"rows": 5, "cols": 5, "mines": 3}])
def test_only_a_layout_takes_copied_moves(ada, order):
    assert list(invalid(ada.post("/v1/games", copied_moves=9, **order))) == ["copied_moves"]


def test_a_forged_takeover_hides_no_suspicion_of_a_dealt_game(site, ada):
    replay = replay_of(ada, site.win(ada, 300, seed="bot", difficulty="intermediate"))
    [honest] = verdicts(replay)
    [forged] = verdicts(replay | {"copied_moves": len(replay["moves"]) - 1})
    assert (forged["ok"], forged["suspicions"]) == (False, honest["suspicions"])
    assert honest["suspicions"]


def test_the_move_that_ends_a_game_is_never_a_copied_one(ada):
    game = ada.play(
        ada.start(layout=TWO_MINES, copied_moves=50), ("reveal", 2, 0), ("reveal", 0, 0)
    )
    assert (game["copied_moves"], game["result"]["efficiency"]) == (1, 0)
    assert verdicts(replay_of(ada, game))[0]["ok"]


def test_a_replay_and_verify_say_what_kind_of_game_it_was(site, ada):
    removed = site.win(ada, 5000)
    Moderator(site.http, site.backend).rule("remove", removed)
    hinted = ada.play(ada.start(layout=TWO_MINES), ("reveal", 2, 0))
    hinted = expect(ada.post(f"/v1/games/{hinted['id']}/hint", version=1))
    assert (hinted["assisted"], removed["assisted"]) == (True, False)
    hinted = ada.play(hinted, ("reveal", 0, 1), ("reveal", 0, 2))
    for game, practice, daily, reasons, words in [
        (removed, False, None, ["removed"], "not ranked (removed)"),
        (hinted, True, None, ["practice", "custom_board", "assisted"], "practice on a board"),
        (win_daily(site, ada), False, "2027-01-01", [], "the daily challenge of 2027-01-01"),
    ]:
        replay = replay_of(ada, game)
        assert (replay["practice"], replay["daily"]) == (practice, daily)
        assert replay["unranked_reasons"] == reasons
        assert f"by its own word: {words}" in run_verify(replay).stdout


def test_what_a_file_says_of_its_kind_cannot_command_the_terminal(site, ada):
    replay = replay_of(ada, site.lose(ada)) | {"daily": "\x1b[2J\nok"}
    assert r"\x1b[2J\nok" in run_verify(replay).stdout
