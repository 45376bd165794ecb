"""What the routes for matches take."""

from typing import Annotated

from minesweeper.api.fields import BOOLEAN, integer, one_of
from minesweeper.api.requests import Input, Limit, OptionalOpaque
from minesweeper.engine.match import MAX_SEATS, MIN_SEATS
from minesweeper.engine.rules import PRESETS, Difficulty

Preset = Annotated[Difficulty, one_of(PRESETS)]


class NewMatch(Input):
    """With `show_boards`, anyone who has the match's id sees every board while it is played."""

    difficulty: Preset = Difficulty.BEGINNER
    seats: Annotated[int, integer(MIN_SEATS, MAX_SEATS)] = MIN_SEATS
    show_boards: Annotated[bool, BOOLEAN] = False


class QuickMatch(Input):
    difficulty: Preset = Difficulty.BEGINNER


class EmptyBody(Input):
    """The body may be left out."""


class Leave(Input):
    """With `resign` false, a match whose countdown has begun is left as it is."""

    resign: Annotated[bool, BOOLEAN] = True


class MatchListQuery(Input):
    limit: Limit = 20
    cursor: OptionalOpaque = None


class LadderQuery(Input):
    difficulty: Preset
    limit: Limit = 20
    cursor: OptionalOpaque = None
