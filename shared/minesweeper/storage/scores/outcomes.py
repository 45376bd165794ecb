"""The store of outcomes: a small item for each game that has been counted.

It makes a repeated stream record harmless, and a player's wins lie sorted by time, so the next
best is at hand when one is removed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.game import Status
from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    TRUE,
    Format,
    Item,
    key,
    listing,
    number,
    read_number,
    text,
)
from minesweeper.storage.dynamo.schema import ORDER, SCORES
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.leaderboard import DAY_MS, Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import KINDS

OUTCOME = Format("counted game", 3)
_RANK_STATUS = "s"
_REVISION = "r"
_BBBV = "b"
_VERIFIED = "v"
_DAILY = "y"
_IN_STREAK = "w"
_NO_FLAG = "n"
_OUTCOME = "game#"


class RankStatus(StrEnum):
    RANKED = "ranked"
    FLAGGED = "flagged"
    """Would rank but for the review's suspicions, on which no operator has ruled."""
    HELD = "held"
    """Would rank, once a moderator approves it or its player is trusted."""
    UNRANKED = "unranked"


class Outcome(NamedTuple):
    player_id: str
    difficulty: Difficulty
    mode: Mode
    status: Status
    time_ms: int
    finished_at: int
    game_id: str
    rank_status: RankStatus
    revision: int
    """Of the game's moderation."""
    bbbv: int | None = None
    """Of a win, unless it was counted in format 1."""
    verified: bool = False
    daily: int | None = None
    """The day of a daily challenge."""
    in_streak: bool = False
    no_flag: bool = False
    """A win with no flag ever placed. Never set for a daily challenge, or in format 1 or 2."""

    @property
    def ranked(self) -> bool:
        return self.rank_status is RankStatus.RANKED

    @property
    def stats_key(self) -> tuple[Difficulty, Mode] | None:
        """Where it counts in the player's stats. A daily challenge counts nowhere."""
        return (self.difficulty, self.mode) if self.daily is None else None

    @property
    def entries(self) -> dict[Leaderboard, BestTime]:
        """The leaderboards that take this game if it ranks, each with its entry there."""
        # A daily challenge belongs to the day on which it began.
        instant = self.finished_at if self.daily is None else self.daily * DAY_MS
        rest = self.finished_at, self.player_id, self.game_id, self.time_ms
        return {
            Leaderboard.at(self.difficulty, self.mode, period, instant, kind): BestTime(
                kind.score(self), *rest, self.bbbv, self.verified
            )
            for kind in KINDS.values()
            if kind.takes(self)
            for period in kind.periods
        }

    @property
    def key(self) -> Item:
        player_id, difficulty, mode, status, time_ms, finished_at, game_id, *_ = self
        order = f"{difficulty}#{mode}#{status}#{time_ms:013d}#{finished_at:013d}#{game_id}"
        return key(player_id, _OUTCOME + order)


class RankedWin(NamedTuple):
    finished_at: int
    game_id: str
    time_ms: int
    bbbv: int

    @property
    def position(self) -> str:
        return f"{self.finished_at:013d}#{self.game_id}"


def load_counted(db: Database, outcome: Outcome) -> Outcome | None:
    """What is stored for the same game."""
    item = db.get(SCORES, outcome.key)
    return next(_parse([item])) if item else None


def load_all(db: Database, player_id: str, limit: int | None = None) -> list[Outcome]:
    return list(_parse(db.with_prefix(SCORES, player_id, _OUTCOME, limit)))


def wins_by_time(
    db: Database, player_id: str, difficulty: Difficulty, mode: Mode
) -> Iterator[Outcome]:
    prefix = f"{_OUTCOME}{difficulty}#{mode}#{Status.WON}#"
    return _parse(db.with_prefix(SCORES, player_id, prefix, None))


def ranked_wins(
    db: Database, player_id: str, difficulty: Difficulty, mode: Mode, limit: int, before: str | None
) -> list[RankedWin]:
    """Newest first, from the index. `before` is a win's position."""
    group = _wins_group(player_id, difficulty, mode)
    items = db.listed(SCORES, group, before, limit, descending=True)
    orders = (OUTCOME.check(item)[ORDER]["S"].split("#") for item in items)
    return [RankedWin(int(at), game_id, int(ms), int(bbbv)) for at, game_id, ms, bbbv in orders]


def _wins_group(player_id: str, difficulty: Difficulty, mode: Mode) -> str:
    return f"wins#{player_id}#{difficulty}#{mode}"


def scan(db: Database) -> Iterator[Outcome]:
    return _parse(db.scan(SCORES))


def put_outcome(outcome: Outcome) -> Write:
    item = (
        OUTCOME.attribute
        | outcome.key
        | {_RANK_STATUS: text(outcome.rank_status.value), _REVISION: number(outcome.revision)}
    )
    if outcome.bbbv is not None:
        item[_BBBV] = number(outcome.bbbv)
    if outcome.verified:
        item[_VERIFIED] = TRUE
    if outcome.daily is not None:
        item[_DAILY] = number(outcome.daily)
    elif outcome.ranked and outcome.bbbv is not None:
        win = RankedWin(outcome.finished_at, outcome.game_id, outcome.time_ms, outcome.bbbv)
        group = _wins_group(outcome.player_id, outcome.difficulty, outcome.mode)
        item |= listing(group, f"{win.position}#{win.time_ms}#{win.bbbv}")
    if outcome.in_streak:
        item[_IN_STREAK] = TRUE
    if outcome.no_flag:
        item[_NO_FLAG] = TRUE
    return Write("Put", SCORES, item)


def discard_many(db: Database, outcomes: Sequence[Outcome]) -> None:
    db.delete_many(SCORES, [outcome.key for outcome in outcomes])


def _parse(items: Iterable[Item]) -> Iterator[Outcome]:
    for item in items:
        if item["sk"]["S"].startswith(_OUTCOME):
            OUTCOME.check(item)
            _, difficulty, mode, status, time_ms, finished_at, game_id = item["sk"]["S"].split("#")
            yield Outcome(
                item["pk"]["S"],
                Difficulty(difficulty),
                Mode(mode),
                Status(status),
                int(time_ms),
                int(finished_at),
                game_id,
                RankStatus(item[_RANK_STATUS]["S"]),
                read_number(item, _REVISION),
                read_number(item, _BBBV) if _BBBV in item else None,
                _VERIFIED in item,
                read_number(item, _DAILY) if _DAILY in item else None,
                _IN_STREAK in item,
                _NO_FLAG in item,
            )
