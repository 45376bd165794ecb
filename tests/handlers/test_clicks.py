"""Clicks by kind, and the time that a lost game was heading for."""

import random
from collections import Counter

import pytest

from minesweeper.engine.clicks import count_clicks
from minesweeper.engine.figures import figures_of
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Size
from minesweeper.storage.games import games, stored_game
from tests.support.api.client import expect

LAYOUT = ["*.*.*", ".....", "....."]
CLICKS = {"reveals": 3, "flags": 3, "chords": 2, "wasted": 3}


@pytest.fixture
def lost(site, ada):
    game = ada.play(ada.start(layout=LAYOUT), ("reveal", 2, 0), ("reveal", 2, 0), ("chord", 1, 0))
    site.now += 3000
    marks = ("flag", 0, 0), ("flag", 0, 0), ("chord", 1, 0), ("unflag", 0, 0)
    return ada.play(game, *marks, ("reveal", 0, 2))


def test_the_result_and_the_replay_have_the_clicks_and_the_estimate(ada, lost):
    assert (lost["result"]["bbbv_solved"], lost["result"]["bbbv"]) == (2, 3)
    for told in lost["result"], expect(ada.get(f"/v1/games/{lost['id']}/replay")):
        assert (told["clicks"], told["estimated_ms"]) == (CLICKS, 4500)


def test_a_page_of_games_replays_no_log(ada, lost, monkeypatch):
    monkeypatch.delattr(stored_game, "count_clicks")
    [listed] = expect(ada.get("/v1/games", status="finished"))["games"]
    assert listed["result"]["clicks"] == CLICKS


def test_an_item_without_the_counts_gives_the_same(site, lost):
    item = stored_game.to_item(games.load(site.backend.db, lost["id"]))
    del item[stored_game.CLICKS]
    assert stored_game.from_item(item).clicks._asdict() == CLICKS


def test_a_retry_counts_from_its_takeover():
    game = Game.from_layout(LAYOUT).as_retry(2).play_all([Move(Action.REVEAL, 2, 0)] * 2, 0)
    game = game.play_all([Move(Action.REVEAL, *at) for at in [(2, 0), (0, 1), (0, 2)]], 3000)
    assert (count_clicks(game), figures_of(game).estimated_ms) == ((3, 0, 0, 1), 6000)


@pytest.mark.parametrize(("first", "ms"), [(Move(Action.REVEAL, 2, 0), 0), (None, 900)])
def test_a_loss_without_a_pace_has_no_estimate(first, ms):
    # A number beside an opening solves no 3BV.
    game = Game.from_layout(LAYOUT).play(first or Move(Action.REVEAL, 1, 0), 0)
    assert figures_of(game.play(Move(Action.REVEAL, 0, 0), ms)).estimated_ms is None


def test_the_counts_are_what_the_moves_did_when_they_were_made():
    for seed in range(100):
        draw, made = random.Random(seed), Counter()
        game = Game.seeded(Size(5, 5, 4), str(seed))
        while not game.finished:
            move = Move(draw.choice(list(Action)), draw.randrange(5), draw.randrange(5))
            before, game = game, game.play(move, 0)
            made.update({move.action: 1, "wasted": game.board == before.board})
        flags = made["flag"] + made["unflag"]
        assert count_clicks(game) == (made["reveal"], flags, made["chord"], made["wasted"])
