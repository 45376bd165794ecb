"""What the routes for analysis, hints and sharing take."""

from typing import Annotated

from minesweeper.api.fields import BOOLEAN, MAX_INTEGER, integer
from minesweeper.api.games.requests import Version
from minesweeper.api.requests import Input


class AnalysisQuery(Input):
    before: Annotated[int | None, integer(0, MAX_INTEGER, "from 0 to the game's last move")] = None
    """A move's index, from 0. The reply then has `risks` for the position before it."""


class SeatAnalysisQuery(AnalysisQuery):
    seat: Annotated[int, integer(0, MAX_INTEGER, "from 0 to the match's last seat")]
    """An index into the match's `players`, from 0."""


class HintRequest(Input):
    version: Version


class ShareRequest(Input):
    shared: Annotated[bool, BOOLEAN]
    """True opens the replay and analysis to anyone who has the game's id. False closes them."""
