"""The replay player opens cells by itself. It runs in Node here, beside the engine."""

import json
import random
import subprocess

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Size
from minesweeper_app.web_files import SOURCE

BOARDS_OF_REPLAYS = """
import { json } from "node:stream/consumers";
import { Timeline } from "./js/replay/timeline.js";
console.log(JSON.stringify((await json(process.stdin)).map((replay) => {
    const timeline = new Timeline(replay);
    return [0, ...replay.moves].map((_, count) => timeline.after(count).join(""));
})));
"""


def random_game(seed):
    """Flags go anywhere, to stop floods and mislead chords. Gives the game after each move."""
    rng = random.Random(seed)
    size = Size(rng.randint(2, 9), rng.randint(2, 9), 1)
    size = size._replace(mines=1 + size.rows * size.cols // 9)
    games = [Game.seeded(size, str(seed))]
    while not games[-1].finished:
        action = rng.choices(list(Action), [2, 3, 3, 6])[0]
        move = Move(action, rng.randrange(size.rows), rng.randrange(size.cols), len(games))
        games.append(games[-1].play(move, 0))
    return games


def test_the_replay_players_rules_agree_with_the_engine_on_random_games():
    played = [random_game(seed) for seed in range(200)]
    replays = [
        {
            **last.setup.size._asdict(),
            "mine_cells": last.board.grid.positions(last.board.mines),
            "moves": [move._asdict() for move in last.moves],
        }
        for *_, last in played
    ]
    node = ["node", "--input-type=module", "--eval", BOARDS_OF_REPLAYS]
    shown = subprocess.check_output(node, input=json.dumps(replays), cwd=SOURCE, text=True)
    for (*games, last), (*boards, ending) in zip(played, json.loads(shown), strict=True):
        assert boards == ["".join(game.board.rows_as_text()) for game in games]
        hit = [divmod(at, last.setup.size.cols) for at, cell in enumerate(ending) if cell == "X"]
        assert hit == last.board.grid.positions(last.board.exploded)
        assert sum(map(str.isdigit, ending)) == last.board.opened.bit_count()
