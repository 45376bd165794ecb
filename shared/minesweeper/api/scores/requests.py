"""What the routes for leaderboards take."""

from datetime import date
from typing import Annotated

from minesweeper.api.fields import (
    DAY,
    integer,
    one_of,
)
from minesweeper.api.requests import GameMode, Input, Limit, OptionalOpaque
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.storage.scores.leaderboard_kinds import Period

Around = Annotated[int, integer(0, 10)]


class LeaderboardQuery(Input):
    difficulty: Annotated[Difficulty, one_of(PRESETS)]
    mode: GameMode = Mode.CLASSIC
    period: Annotated[Period, one_of(Period)] = Period.ALL
    on: Annotated[date | None, DAY] = None


class LeaderboardPageQuery(LeaderboardQuery):
    limit: Limit = 20
    cursor: OptionalOpaque = None


class LeaderboardAroundQuery(LeaderboardQuery):
    around: Around = 2
