"""The kinds of leaderboard: which wins each takes, and by what it orders them."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, Protocol

# In hundred-thousandths of a 3BV a second, up to 167 a second: as much as a rank tree holds.
_SPEED_STEPS = 100_000
_TOP_SPEED = 2**24 - 1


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

    @property
    def no_flag(self) -> bool: ...


class LeaderboardKind(NamedTuple):
    name: str
    """Stored in keys, so it never changes."""
    periods: tuple[Period, ...]
    takes: Callable[[Win], bool]
    score: Callable[[Win], int]
    """The lowest is the best, and equal scores share a rank. From 0 to `rank_nodes.MAX_SCORE`."""


def _speed_score(win: Win) -> int:
    speed = (win.bbbv or 0) * 1000 * _SPEED_STEPS // max(1, win.time_ms)
    return max(0, _TOP_SPEED - speed)


TIME = LeaderboardKind(
    "time", tuple(Period), takes=lambda win: win.daily is None, score=lambda win: win.time_ms
)
DAILY_CHALLENGE = LeaderboardKind(
    "challenge",
    (Period.DAILY,),
    takes=lambda win: win.daily is not None,
    score=lambda win: win.time_ms,
)
NO_FLAG = LeaderboardKind(
    "no_flag",
    (Period.ALL,),
    takes=lambda win: win.daily is None and win.no_flag,
    score=lambda win: win.time_ms,
)
BBBV_PER_S = LeaderboardKind(
    "bbbv_per_s",
    (Period.ALL,),
    takes=lambda win: win.daily is None and win.bbbv is not None,
    score=_speed_score,
)
KINDS = {kind.name: kind for kind in (TIME, DAILY_CHALLENGE, NO_FLAG, BBBV_PER_S)}
