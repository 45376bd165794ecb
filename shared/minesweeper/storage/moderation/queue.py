"""The moderators' queue: a sorted list for each kind of item, all in one order.

Wins are listed in the scores table, as they follow from the games. Cases of reports list
themselves, in the players table, and so do duels, in the matches table. Ratings are read from the
top of the ladder's own list, and from the list of those that have fallen from there.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.rules import Difficulty
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, key_of, listing, read_text
from minesweeper.storage.dynamo.schema import MATCHES, ORDER, PLAYERS, SCORES
from minesweeper.storage.matches import ratings
from minesweeper.storage.matches.duel import HELD_GROUP
from minesweeper.storage.moderation.target_id import TargetId

QUEUED_WIN = Format("queued win", 1)
_PREFIX = "queue#"
_CERTAIN = "1000#"
# Version 1.0 listed flagged wins here, by time and with no measure of doubt.
_UNMEASURED = "flagged"
# A rating this far above a newcomer's is as doubtful as a flagged win.
_DOUBTFUL_GAIN = 900


class QueueKind(StrEnum):
    HELD = "held"
    FLAGGED = "flagged"
    REPORT = "report"
    DUEL = "duel"
    RATING = "rating"

    @property
    def group(self) -> str:
        return _PREFIX + self


class QueuePlace(NamedTuple):
    """Compares in the queue's order, the least doubtful first."""

    order: str
    kind: QueueKind
    player_id: str
    """Empty for a duel, whose match names the winner."""
    measured: bool = True

    @property
    def doubt(self) -> float | None:
        return int(self.order[:4]) / 1000 if self.measured else None

    @property
    def at(self) -> int:
        return int(self.order.split("#")[1])

    @property
    def target(self) -> TargetId:
        key = self.order.rpartition("#")[2]
        return TargetId(match_id=key) if self.kind is QueueKind.DUEL else TargetId.parse(key)

    @property
    def case(self) -> str:
        return self.order.split("#", 3)[3]


def order_of(doubt: float, at: int, subject: str) -> str:
    return f"{round(doubt * 1000):04d}#{at:013d}#{subject}"


def listed(
    db: Database, kind: QueueKind, before: str | None, limit: int | None
) -> list[QueuePlace]:
    """The most doubtful first. Ratings come from `high_ratings` instead."""
    if kind is QueueKind.DUEL:
        duels = db.listed(MATCHES, HELD_GROUP, before, limit, descending=True)
        return [QueuePlace(read_text(item, ORDER), kind, "") for item in duels]
    table = PLAYERS if kind is QueueKind.REPORT else SCORES
    items = db.listed(table, kind.group, before, limit, descending=True)
    places = [_place(kind, item) for item in items]
    if kind is QueueKind.FLAGGED and (before is None or before.startswith(_CERTAIN)):
        beyond = before and before.removeprefix(_CERTAIN)
        older = db.listed(SCORES, _UNMEASURED, beyond, limit, descending=True)
        places += [_place(kind, item, _CERTAIN) for item in older]
    return sorted(places, reverse=True)[:limit]


def put_win(place: QueuePlace, slot: str) -> Write:
    """It replaces the player's other win of this kind in the same slot."""
    item = QUEUED_WIN.attribute | _key(place.kind, place.player_id, slot)
    return Write("Put", SCORES, item | listing(place.kind.group, place.order))


def delete_win(kind: QueueKind, player_id: str, slot: str) -> Write:
    return Write("Delete", SCORES, _key(kind, player_id, slot))


def wins_of(db: Database, player_id: str) -> dict[tuple[QueueKind, str], str]:
    """The id of the game in each of a player's slots."""
    slots = {}
    for item in db.with_prefix(SCORES, player_id, _PREFIX, None):
        _, kind, slot = QUEUED_WIN.check(item)["sk"]["S"].split("#", 2)
        slots[QueueKind(kind), slot] = _place(QueueKind(kind), item).target.game_id
    return slots


def discard_wins(db: Database, player_id: str, limit: int) -> bool:
    """True when no more is left."""
    keys = [key_of(item) for item in db.with_prefix(SCORES, player_id, _PREFIX, limit)]
    db.delete_many(SCORES, keys)
    return len(keys) < limit


def high_ratings(db: Database, difficulties: Iterable[Difficulty]) -> list[QueuePlace]:
    """Those that nobody has ruled on. The index holds no time, so their order has none."""
    places = []
    for difficulty in difficulties:
        points = dict.fromkeys(ratings.fallen_ids(db, difficulty), ratings.HELD_FROM)
        high = ratings.listed_from(db, difficulty, ratings.HELD_FROM)
        points |= {it.player_id: it.rating for it in high if it.status is None}
        for player_id, rating in points.items():
            gain = rating - ratings.Rating().shown
            subject = f"{player_id}#{TargetId(rating=difficulty).key}"
            order = order_of(gain / (gain + _DOUBTFUL_GAIN), 0, subject)
            places.append(QueuePlace(order, QueueKind.RATING, player_id))
    return sorted(places, reverse=True)


def _place(kind: QueueKind, item: Item, doubt: str = "") -> QueuePlace:
    return QueuePlace(doubt + read_text(item, ORDER), kind, item["pk"]["S"], measured=not doubt)


def _key(kind: QueueKind, player_id: str, slot: str) -> Item:
    return key(player_id, f"{kind.group}#{slot}")
