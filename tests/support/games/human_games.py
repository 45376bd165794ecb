"""Games won by people, from the JSON Lines file that MINESWEEPER_HUMAN_GAMES names."""

import json
import os
from pathlib import Path

import pytest


def human_games():
    path = os.environ.get("MINESWEEPER_HUMAN_GAMES")
    if not path:
        pytest.skip("MINESWEEPER_HUMAN_GAMES does not name a file of recorded games")
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def layout_of(replay):
    mines = {tuple(cell) for cell in replay["mine_cells"]}
    return [
        "".join("*" if (row, col) in mines else "." for col in range(replay["cols"]))
        for row in range(replay["rows"])
    ]
