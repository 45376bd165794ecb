"""Scripts against the real handlers. MINESWEEPER_SCRIPT_TRIES sets how often each one tries."""

import os
import random
from itertools import product, zip_longest

import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.storage.games import games
from tests.support.api.client import clearing, expect, refused
from tests.support.api.site import EASY_SEEDS, Site
from tests.support.games.pacing import send
from tests.support.games.scripts import SCRIPTS, Request, played

TRIES = int(os.environ.get("MINESWEEPER_SCRIPT_TRIES", "1"))


@pytest.fixture
def site():
    return Site(hold_under=DEFAULT_HOLD_UNDER)


# Expert takes hundreds of requests a try, so it is left to the longer run.
@pytest.mark.parametrize("difficulty", list(PRESETS)[: 3 if TRIES > 1 else 2])
@pytest.mark.parametrize("name", SCRIPTS)
def test_no_script_ranks_except_on_beginner_past_the_hold_time(site, ada, name, difficulty):
    for seed in range(TRIES):
        start = Game.seeded(PRESETS[difficulty], f"{name} {seed}"[-64:])
        requests = SCRIPTS[name](start, random.Random(start.setup.seed))
        site.now += 1000
        game = send(site, ada, start, requests, difficulty)
        result = game["result"]
        assert game["status"] == "won"
        assert not result["ranked"] or (difficulty == "beginner" and result["time_ms"] >= 2000)


@pytest.mark.parametrize(("wait_ms", "expected"), [(0, "too_fast"), (1999, "held")])
def test_a_lucky_sweep_of_every_cell_does_not_rank(site, ada, wait_ms, expected):
    start = Game.seeded(PRESETS["beginner"], EASY_SEEDS["classic"])
    first, *rest = (Move(Action.REVEAL, *cell, 0) for cell in product(range(9), repeat=2))
    board = start.play(first, 0).board
    # As luck would have it, the game is won before the sweep comes to a mine.
    safe = [move for move in rest if not board.grid.at(move.row, move.col) & board.mines]
    game = send(site, ada, start, [Request(0, [first]), Request(wait_ms, safe)], "beginner")
    site.settle()
    assert (game["result"]["unranked_reasons"], site.ranking()) == ([expected], [])


@pytest.mark.parametrize("name", [name for name in SCRIPTS if name.startswith("all safe")][:4])
def test_sending_moves_early_and_again_with_other_times_gains_nothing(site, ada, name):
    start = Game.seeded(PRESETS["intermediate"], "after")
    requests = SCRIPTS[name](start, rng := random.Random(name))
    site.next_seed = start.setup.seed
    game, began, sent = ada.start(difficulty="intermediate"), site.now, []
    for (at_ms, moves), following in zip_longest(requests, requests[1:]):
        if following:
            # Ahead of its turn, in the hope that it will be stamped now and applied later.
            early = ada.send_after(game, len(sent) + len(moves), *following.moves)
            refused(early, 409, "version_conflict")
        site.now = began + at_ms
        again = [move._replace(t_ms=rng.randrange(60_000)) for move in sent[len(moves) - 100 :]]
        again = again[: 100 - len(moves)]
        result = expect(ada.send_after(game, len(sent) - len(again), *again, *moves))["result"]
        sent += moves
        if result:
            break
    plain = played(start, requests)
    stored = games.load(site.backend.db, game["id"]).game
    assert (stored.log, stored.time_ms) == (plain.log, plain.time_ms)
    assert not result["ranked"]


def test_the_clock_cannot_be_restarted_by_sending_the_first_click_again(site, ada):
    site.next_seed = EASY_SEEDS["classic"]
    game = ada.start()
    moves = clearing(game, EASY_SEEDS["classic"])
    expect(ada.send_after(game, 0, moves[0]))
    site.now += 30_000
    assert expect(ada.send_after(game, 0, *moves))["result"]["time_ms"] == 30_000
