"""What the routes for the daily challenge take."""

from datetime import date
from typing import Annotated

from minesweeper.api.fields import DAY
from minesweeper.api.requests import Input, Limit, OptionalOpaque
from minesweeper.api.scores.requests import Around


class StartDaily(Input):
    """`on` is the day that the player means, so that a late repeat cannot start the next."""

    on: Annotated[date | None, DAY] = None


class DailyQuery(Input):
    on: Annotated[date | None, DAY] = None


class DailyPageQuery(DailyQuery):
    limit: Limit = 20
    cursor: OptionalOpaque = None


class DailyAroundQuery(DailyQuery):
    around: Around = 2
