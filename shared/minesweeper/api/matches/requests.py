"""What the routes for matches take."""

from typing import Annotated

from minesweeper.api.fields import BOOLEAN, OPAQUE, integer, one_of
from minesweeper.api.games.requests import SEED
from minesweeper.api.requests import Input, Limit, PageCursor
from minesweeper.engine.match import MAX_SEATS, MIN_SEATS
from minesweeper.engine.paces import Pace
from minesweeper.engine.rules import PRESETS, Difficulty

Preset = Annotated[Difficulty, one_of(PRESETS)]


class NewMatch(Input):
    difficulty: Preset = Difficulty.BEGINNER
    seats: Annotated[int, integer(MIN_SEATS, MAX_SEATS)] = MIN_SEATS
    """How many players it takes. The countdown begins when the last seat is filled."""
    show_boards: Annotated[bool, BOOLEAN] = False
    """Anyone who has the match's id sees every board during play, opponents included. It is for
    friends and for streaming."""


class QuickMatch(Input):
    difficulty: Preset = Difficulty.BEGINNER


class ComputerGameRequest(Input):
    difficulty: Preset = Difficulty.BEGINNER
    pace: Annotated[Pace, one_of(Pace)] = Pace.NEWCOMER
    """From the slowest to the fastest. A Beginner board takes them about 100, 33, 14 and 5 s."""
    seed: Annotated[str | None, SEED] = None
    """The same seed gives the same board at every pace, and the same game at the same pace."""


class EmptyBody(Input):
    """The body may be left out."""


class Leave(Input):
    resign: Annotated[bool, BOOLEAN] = True
    """With false, a match whose countdown has begun is left as it is. Send that from a lobby, which
    may start at any moment."""


class Removal(Input):
    player_id: Annotated[str, OPAQUE]
    """A player who has a seat, or for whom a rematch keeps one."""


class MatchListQuery(Input):
    limit: Limit = 20
    cursor: PageCursor = None


class LadderQuery(Input):
    difficulty: Preset
    limit: Limit = 20
    cursor: PageCursor = None
