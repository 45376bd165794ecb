"""What the routes for players' pages take."""

from typing import Annotated

from minesweeper.api.fields import integer, one_of
from minesweeper.api.requests import GameMode, Input, PageCursor
from minesweeper.engine.rules import PRESETS, Difficulty, Mode

# More than other lists take: a win is small, and a chart wants many.
MAX_WINS = 200


class WinsQuery(Input):
    difficulty: Annotated[Difficulty, one_of(PRESETS)] = Difficulty.BEGINNER
    mode: GameMode = Mode.CLASSIC
    limit: Annotated[int, integer(1, MAX_WINS)] = 20
    """The most wins in a page."""
    cursor: PageCursor = None
