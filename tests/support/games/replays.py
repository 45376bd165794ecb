"""Replay files for tests, and running `minesweeper verify` on them."""

import json

from typer.testing import CliRunner

from minesweeper.api.games.replay_view import moves_view
from minesweeper.engine.randomness import commitment
from minesweeper_app.cli import app


def replay_of(game):
    grid, seed = game.board.grid, game.setup.seed
    return {
        "format": 1,
        "id": "g1",
        "player": {"id": "p1", "name": "Zoë"},
        "rows": grid.rows,
        "cols": grid.cols,
        "mode": game.setup.mode,
        "dealer": game.setup.dealer,
        "seed": seed,
        "commitment": seed and commitment(seed),
        "mine_cells": [list(cell) for cell in grid.positions(game.board.mines)],
        "status": game.status,
        "time_ms": game.time_ms,
        "client_timed": game.log.client_timed,
        "moves": moves_view(game),
    }


def run_verify(content, *flags):
    """`content` goes to standard input: bytes and text as they are, anything else as JSON."""
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    return CliRunner().invoke(app, ["verify", "-", *flags], input=content, catch_exceptions=False)


def verdicts(content):
    return [json.loads(line) for line in run_verify(content, "--json").stdout.splitlines()]
