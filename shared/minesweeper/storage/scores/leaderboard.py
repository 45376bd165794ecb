"""Which leaderboard: a preset, a mode and a stretch of time in UTC."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.storage.dynamo.items import Item, ttl
from minesweeper.storage.dynamo.schema import EXPIRES

DAY_MS = 24 * 60 * 60 * 1000
KEPT_MS = 92 * DAY_MS
# The Unix epoch fell on a Thursday, and ISO weeks begin on Monday.
_DAYS_FROM_MONDAY_TO_EPOCH = 3


class Period(StrEnum):
    ALL = "all"
    WEEKLY = "weekly"
    DAILY = "daily"


class Leaderboard(NamedTuple):
    difficulty: Difficulty
    mode: Mode
    period: Period
    first_day: int
    """Days since the Unix epoch; 0 for all time."""
    challenge: bool = False
    """For the daily challenge, as against that day's ordinary games."""

    @staticmethod
    def at(
        difficulty: Difficulty, mode: Mode, period: Period, instant: int, challenge: bool = False
    ) -> Leaderboard:
        day = 0 if period is Period.ALL else instant // DAY_MS
        if period is Period.WEEKLY:
            day -= (day + _DAYS_FROM_MONDAY_TO_EPOCH) % 7
        return Leaderboard(difficulty, mode, period, day, challenge)

    @staticmethod
    def named(name: str) -> Leaderboard:
        difficulty, mode, period, day, *challenge = name.split("#")
        return Leaderboard(
            Difficulty(difficulty), Mode(mode), Period(period), int(day), bool(challenge)
        )

    @property
    def name(self) -> str:
        name = f"{self.difficulty}#{self.mode}#{self.period}#{self.first_day}"
        return f"{name}#challenge" if self.challenge else name

    @property
    def starts_at(self) -> int | None:
        return None if self.period is Period.ALL else self.first_day * DAY_MS

    @property
    def ends_at(self) -> int | None:
        if self.period is Period.ALL:
            return None
        return (self.first_day + (7 if self.period is Period.WEEKLY else 1)) * DAY_MS

    @property
    def expiry(self) -> Item:
        """The TTL attribute that every item of this leaderboard carries."""
        return {} if self.ends_at is None else {EXPIRES: ttl(self.ends_at + KEPT_MS)}

    def expired(self, now: int) -> bool:
        """The TTL removes a leaderboard item by item; this check makes it go as a whole."""
        return self.ends_at is not None and now >= self.ends_at + KEPT_MS
