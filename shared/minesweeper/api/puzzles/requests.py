"""What the routes for puzzles take."""

from typing import Annotated

from minesweeper.api.fields import one_of
from minesweeper.api.games.requests import Coordinate
from minesweeper.api.requests import Input
from minesweeper.engine.puzzles.puzzle import Theme


class NewPuzzle(Input):
    theme: Annotated[Theme | None, one_of(Theme)] = None
    """Without it, one of the rated themes is chosen to suit your rating."""


class PuzzleAnswer(Input):
    row: Coordinate
    col: Coordinate
