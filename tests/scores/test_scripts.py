"""Scripts against the real handlers. MINESWEEPER_SCRIPT_TRIES sets how often each one tries."""

import os
import random
from itertools import product

import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from tests.support.api.site import EASY_SEEDS, Site
from tests.support.games.pacing import send
from tests.support.games.scripts import SCRIPTS, Request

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
