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
from minesweeper.storage.dynamo.items import TRUE, Format, Item, key, number, read_number, text
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.scores.best_times import BestTime

OUTCOME = Format("counted game", 2)
_RANK_STATUS = "s"
_REVISION = "r"
_BBBV = "b"
_VERIFIED = "v"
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

    @property
    def as_best(self) -> BestTime:
        return BestTime(
            self.time_ms, self.finished_at, self.player_id, self.game_id, self.bbbv, self.verified
        )

    @property
    def key(self) -> Item:
        player_id, difficulty, mode, status, time_ms, finished_at, game_id, *_ = self
        order = f"{difficulty}#{mode}#{status}#{time_ms:013d}#{finished_at:013d}#{game_id}"
        return key(player_id, _OUTCOME + order)


def load_counted(db: Database, outcome: Outcome) -> Outcome | None:
    """What is stored for the same game."""
    item = db.get(SCORES, outcome.key)
    return next(_parse([item])) if item else None


def load_all(db: Database, player_id: str, limit: int | None = None) -> list[Outcome]:
    return list(_starting_with(db, player_id, _OUTCOME, limit))


def wins_by_time(
    db: Database, player_id: str, difficulty: Difficulty, mode: Mode
) -> Iterator[Outcome]:
    return _starting_with(db, player_id, f"{_OUTCOME}{difficulty}#{mode}#{Status.WON}#", None)


def scan(db: Database) -> Iterator[Outcome]:
    return _parse(db.scan(SCORES))


def saving(outcome: Outcome) -> Write:
    item = (
        OUTCOME.attribute
        | outcome.key
        | {_RANK_STATUS: text(outcome.rank_status.value), _REVISION: number(outcome.revision)}
    )
    if outcome.bbbv is not None:
        item[_BBBV] = number(outcome.bbbv)
    if outcome.verified:
        item[_VERIFIED] = TRUE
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
            )


def _starting_with(
    db: Database, player_id: str, prefix: str, limit: int | None
) -> Iterator[Outcome]:
    values = {":p": text(player_id), ":s": text(prefix)}
    return _parse(db.query(SCORES, "pk = :p AND begins_with(sk, :s)", values, limit=limit))
