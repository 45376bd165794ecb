"""The kinds of leaderboard: which wins each takes, and by what it orders them."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, Protocol


class Period(StrEnum):
    ALL = "all"
    WEEKLY = "weekly"
    DAILY = "daily"


class Win(Protocol):
    """What a kind may judge by. A counted game stores all of it."""

    @property
    def time_ms(self) -> int: ...

    @property
    def bbbv(self) -> int | None: ...

    @property
    def daily(self) -> int | None: ...


class LeaderboardKind(NamedTuple):
    name: str
    """Stored in keys, so it never changes."""
    periods: tuple[Period, ...]
    takes: Callable[[Win], bool]
    score: Callable[[Win], int]
    """The lowest is the best, and equal scores share a rank. From 0 to `rank_nodes.MAX_SCORE`."""


TIME = LeaderboardKind(
    "time", tuple(Period), takes=lambda win: win.daily is None, score=lambda win: win.time_ms
)
DAILY_CHALLENGE = LeaderboardKind(
    "challenge",
    (Period.DAILY,),
    takes=lambda win: win.daily is not None,
    score=lambda win: win.time_ms,
)
KINDS = {kind.name: kind for kind in (TIME, DAILY_CHALLENGE)}
