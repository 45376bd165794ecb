"""The store of best times: one item for each player and leaderboard, indexed by time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import STAMP, Item, key, text
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.scores import rank_tree
from minesweeper.storage.scores.leaderboard import Leaderboard

_BEST = "best#"


class Best(NamedTuple):
    """Compares in a leaderboard's order."""

    time_ms: int
    finished_at: int
    player_id: str
    game_id: str

    @property
    def order(self) -> str:
        """The index's sort key. It holds the whole entry, so the index needs little else."""
        return f"{self.time_ms:08d}#{self.finished_at:013d}#{self.player_id}#{self.game_id}"


class Change(NamedTuple):
    board: Leaderboard
    before: Best | None
    after: Best | None


def load(db: Database, player_id: str, boards: Sequence[Leaderboard]) -> dict[Leaderboard, Best]:
    return dict(bests_among(db.get_many(SCORES, [_key(player_id, board) for board in boards])))


def load_all(db: Database, player_id: str) -> dict[Leaderboard, Best]:
    values = {":p": text(player_id), ":b": text(_BEST)}
    return dict(bests_among(db.query(SCORES, "pk = :p AND begins_with(sk, :b)", values)))


def listed(
    db: Database,
    board: Leaderboard,
    limit: int,
    beyond: str | None = None,
    direction: Literal["<", ">"] = ">",
) -> list[Best]:
    """Entries after (or before) the one whose `order` is `beyond`, nearest first."""
    condition, values = "g = :g", {":g": text(board.name)}
    if beyond:
        condition, values = f"g = :g AND o {direction} :o", values | {":o": text(beyond)}
    items = db.query(
        SCORES, condition, values, on_index=True, descending=direction == "<", limit=limit
    )
    return [best for _, best in bests_among(items)]


def changing(db: Database, player_id: str, changes: Iterable[Change]) -> list[Write]:
    """The writes for one transaction, which keeps the rank trees in step with the best times."""
    writes, counted = [], []
    for board, before, after in changes:
        if before == after:
            continue
        condition, values = "attribute_not_exists(pk)", None
        if before:
            condition, values = "o = :o", {":o": text(before.order)}
            counted.append((board, before.time_ms, -1))
        if after:
            writes.append(Write("Put", SCORES, to_item(board, after), condition, values))
            counted.append((board, after.time_ms, 1))
        else:
            writes.append(Write("Delete", SCORES, _key(player_id, board), condition, values))
    return writes + rank_tree.counting(db, counted)


def to_item(board: Leaderboard, best: Best) -> Item:
    indexed = {"g": text(board.name), "o": text(best.order)}
    return STAMP | _key(best.player_id, board) | board.expiry | indexed


def bests_among(items: Iterable[Item]) -> Iterable[tuple[Leaderboard, Best]]:
    for item in items:
        if item["sk"]["S"].startswith(_BEST):
            time_ms, finished_at, player_id, game_id = item["o"]["S"].split("#")
            best = Best(int(time_ms), int(finished_at), player_id, game_id)
            yield Leaderboard.named(item["g"]["S"]), best


def _key(player_id: str, board: Leaderboard) -> Item:
    return key(player_id, _BEST + board.name)
