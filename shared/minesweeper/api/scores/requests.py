"""What the routes for leaderboards take."""

from datetime import date
from typing import Annotated

from minesweeper.api.fields import (
    DAY,
    integer,
    one_of,
)
from minesweeper.api.requests import GameMode, Input, Limit, PageCursor
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.storage.scores.leaderboard_kinds import Period

Around = Annotated[int, integer(0, 10)]
"""The most players to list on each side of you."""


class LeaderboardQuery(Input):
    difficulty: Annotated[Difficulty, one_of(PRESETS)]
    mode: GameMode = Mode.CLASSIC
    period: Annotated[Period, one_of(Period)] = Period.ALL
    """A win counts for the UTC day and the ISO week in which it ended, and for all time."""
    on: Annotated[date | None, DAY] = None
    """Any UTC day within the period, to choose a past one. Without it, today."""


class LeaderboardPageQuery(LeaderboardQuery):
    limit: Limit = 20
    cursor: PageCursor = None


class LeaderboardAroundQuery(LeaderboardQuery):
    around: Around = 2
