"""Which leaderboard: a preset, a mode, a stretch of time in UTC and a kind."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.storage.dynamo.items import Item, ttl
from minesweeper.storage.dynamo.schema import EXPIRES
from minesweeper.storage.errors import NewerFormat
from minesweeper.storage.scores.leaderboard_kinds import KINDS, TIME, LeaderboardKind, Period

DAY_MS = 24 * 60 * 60 * 1000
KEPT_MS = 92 * DAY_MS
# The Unix epoch fell on a Thursday, and ISO weeks begin on Monday.
_DAYS_FROM_MONDAY_TO_EPOCH = 3


class Leaderboard(NamedTuple):
    difficulty: Difficulty
    mode: Mode
    period: Period
    first_day: int
    """Days since the Unix epoch; 0 for all time."""
    kind: LeaderboardKind = TIME

    @staticmethod
    def at(
        difficulty: Difficulty,
        mode: Mode,
        period: Period,
        instant: int,
        kind: LeaderboardKind = TIME,
    ) -> Leaderboard:
        day = 0 if period is Period.ALL else instant // DAY_MS
        if period is Period.WEEKLY:
            day -= (day + _DAYS_FROM_MONDAY_TO_EPOCH) % 7
        return Leaderboard(difficulty, mode, period, day, kind)

    @staticmethod
    def named(name: str) -> Leaderboard:
        difficulty, mode, period, day, *rest = name.split("#", 4)
        if (kind := KINDS.get(rest[0]) if rest else TIME) is None:
            raise NewerFormat(f"the leaderboard {name} is of a kind from a later release")
        return Leaderboard(Difficulty(difficulty), Mode(mode), Period(period), int(day), kind)

    @property
    def name(self) -> str:
        name = f"{self.difficulty}#{self.mode}#{self.period}#{self.first_day}"
        return name if self.kind is TIME else f"{name}#{self.kind.name}"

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
