"""What the routes for the daily challenge take."""

from datetime import date
from typing import Annotated

from minesweeper.api.fields import DAY
from minesweeper.api.requests import Input, Limit, PageCursor
from minesweeper.api.scores.requests import Among, Around, Circle


class StartDaily(Input):
    on: Annotated[date | None, DAY] = None
    """The UTC day that the player means, so that a repeat after midnight cannot start the next
    day's challenge. Only today's can be started. Without it, today."""


class DailyQuery(Input):
    on: Annotated[date | None, DAY] = None
    """The challenge's UTC day. Without it, today. A day's leaderboard is kept for 92 days."""


class DailyPageQuery(DailyQuery):
    limit: Limit = 20
    cursor: PageCursor = None


class DailyAroundQuery(DailyQuery):
    around: Around = 2
    among: Among = Circle.EVERYONE
