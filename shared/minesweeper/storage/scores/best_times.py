"""The store of best times: one item for each player and leaderboard, indexed by score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, listing, text
from minesweeper.storage.dynamo.schema import GROUP, ORDER, SCORES
from minesweeper.storage.scores import rank_nodes, rank_tree
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import DAILY_CHALLENGE, TIME

BEST_TIME = Format("best time", 3)
# Release 1.1 would take any entry out of shard 0, so it may open only those counted there,
# and only of the kinds that it knows.
_KINDS_OF_FORMAT_2 = (TIME, DAILY_CHALLENGE)
_UNSHARDED = BEST_TIME._replace(number=2)
_BEST = "best#"


class BestTime(NamedTuple):
    """Compares in a leaderboard's order."""

    score: int
    """As the leaderboard's kind works it out."""
    finished_at: int
    player_id: str
    game_id: str
    time_ms: int
    bbbv: int | None = None
    """None in an entry of format 1, which does not know `verified` either."""
    verified: bool = False

    @property
    def position(self) -> str:
        """Sorts as the leaderboard does, and never changes for one win."""
        return f"{self.score:08d}#{self.finished_at:013d}#{self.player_id}#{self.game_id}"

    @property
    def order(self) -> str:
        """The index's sort key. It holds the whole entry, as a projection cannot be changed."""
        if self.bbbv is None:
            return self.position
        order = f"{self.position}#{self.bbbv}#{self.verified:d}"
        return order if self.time_ms == self.score else f"{order}#{self.time_ms}"


class Change(NamedTuple):
    leaderboard: Leaderboard
    before: BestTime | None
    after: BestTime | None


def load(
    db: Database, player_id: str, leaderboards: Sequence[Leaderboard]
) -> dict[Leaderboard, BestTime]:
    return dict(
        _parse(db.get_many(SCORES, [_key(player_id, leaderboard) for leaderboard in leaderboards]))
    )


def load_for_players(
    db: Database, leaderboard: Leaderboard, player_ids: Iterable[str]
) -> list[BestTime]:
    items = db.get_many(SCORES, [_key(player_id, leaderboard) for player_id in player_ids])
    return [best for _, best in _parse(items)]


def load_all(db: Database, player_id: str) -> dict[Leaderboard, BestTime]:
    return dict(_parse(db.with_prefix(SCORES, player_id, _BEST, None)))


def listed(
    db: Database,
    leaderboard: Leaderboard,
    limit: int,
    beyond: str | None = None,
    direction: Literal["<", ">"] = ">",
) -> list[BestTime]:
    """Entries after (or before) the one whose `position` is `beyond`, nearest first."""
    if beyond and direction == ">":
        # "$" follows "#", so this passes over that entry whatever its details.
        beyond += "$"
    items = db.listed(SCORES, leaderboard.name, beyond, limit, descending=direction == "<")
    return [best for _, best in _parse(items)]


def change_writes(
    db: Database,
    player_id: str,
    changes: Iterable[Change],
    attempts: rank_tree.Attempts | None = None,
) -> list[Write]:
    """The writes for one transaction, which keeps the rank trees in step with the best times."""
    changes = [change for change in changes if change.before != change.after]
    roots = rank_nodes.load_roots(db, (change.leaderboard for change in changes))
    writes, counted = [], []
    for leaderboard, before, after in changes:
        condition, values = "attribute_not_exists(pk)", None
        if before:
            condition, values = f"{ORDER} = :o", {":o": text(before.order)}
            counted.append((leaderboard, before.score, -1))
        if after:
            item = to_item(leaderboard, after, sharded=roots[leaderboard].shards > 0)
            writes.append(Write("Put", SCORES, item, condition, values))
            counted.append((leaderboard, after.score, 1))
        else:
            writes.append(Write("Delete", SCORES, _key(player_id, leaderboard), condition, values))
    return writes + rank_tree.count_writes(db, roots, counted, attempts)


def scan(db: Database) -> Iterable[tuple[Leaderboard, BestTime]]:
    return _parse(db.scan(SCORES))


def to_item(leaderboard: Leaderboard, best: BestTime, *, sharded: bool = False) -> Item:
    indexed = listing(leaderboard.name, best.order)
    stored_as = BEST_TIME if sharded or leaderboard.kind not in _KINDS_OF_FORMAT_2 else _UNSHARDED
    return stored_as.attribute | _key(best.player_id, leaderboard) | leaderboard.expiry | indexed


def _parse(items: Iterable[Item]) -> Iterable[tuple[Leaderboard, BestTime]]:
    for item in items:
        if item["sk"]["S"].startswith(_BEST):
            order = BEST_TIME.check(item)[ORDER]["S"]
            yield Leaderboard.named(item[GROUP]["S"]), _from_order(order)


def _from_order(order: str) -> BestTime:
    score, finished_at, player_id, game_id, *details = order.split("#")
    best = BestTime(int(score), int(finished_at), player_id, game_id, time_ms=int(score))
    if not details:
        return best
    bbbv, verified, time_ms, *_ = *details, score
    return best._replace(time_ms=int(time_ms), bbbv=int(bbbv), verified=verified == "1")


def _key(player_id: str, leaderboard: Leaderboard) -> Item:
    return key(player_id, _BEST + leaderboard.name)
