"""What the routes for leaderboards take."""

from datetime import date
from enum import StrEnum
from typing import Annotated

from minesweeper.api.fields import (
    DAY,
    integer,
    one_of,
)
from minesweeper.api.requests import GameMode, Input, Limit, PageCursor
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.storage.scores.leaderboard_kinds import Period


class Ranking(StrEnum):
    """Each is the name of a kind of leaderboard."""

    TIME = "time"
    NO_FLAG = "no_flag"
    BBBV_PER_S = "bbbv_per_s"


class Circle(StrEnum):
    EVERYONE = "everyone"
    FOLLOWING = "following"


Among = Annotated[Circle, one_of(Circle)]
"""With `following`, `entries` are you and all whom you follow, ranked among yourselves. `total`
counts those with an entry, and `around` has no effect."""
Around = Annotated[int, integer(0, 10)]
"""The most players to list on each side of you."""


class LeaderboardQuery(Input):
    difficulty: Annotated[Difficulty, one_of(PRESETS)]
    mode: GameMode = Mode.CLASSIC
    period: Annotated[Period, one_of(Period)] = Period.ALL
    """A win counts for the UTC day and the ISO week in which it ended, and for all time."""
    on: Annotated[date | None, DAY] = None
    """Any UTC day within the period, to choose a past one. Without it, today."""
    ranking: Annotated[Ranking, one_of(Ranking)] = Ranking.TIME
    """Which ranked win of each player is listed. The last two are only for the period `all`.

    - `time`: the fastest.
    - `no_flag`: the fastest in which no flag was ever placed.
    - `bbbv_per_s`: the one with the highest 3BV a second, to five decimals, the highest first.
    """


class LeaderboardPageQuery(LeaderboardQuery):
    limit: Limit = 20
    cursor: PageCursor = None


class LeaderboardAroundQuery(LeaderboardQuery):
    around: Around = 2
    among: Among = Circle.EVERYONE
