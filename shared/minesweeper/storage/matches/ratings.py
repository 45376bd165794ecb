"""Ratings: one item for each player and difficulty, which the ladder's index sorts."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, listing, number, read_number
from minesweeper.storage.dynamo.schema import MATCHES, ORDER

RATING = Format("rating", 1)
LADDER_FROM_MATCHES = 5

_MEAN = "a"
_DEVIATION = "d"
_MATCHES = "m"
_PREFIX = "rating#"
# The ladder sorts by this less the rating, in six digits, which puts the best first.
_CEILING = 500_000


class Rating(NamedTuple):
    mean: float = 1500
    deviation: float = 300
    """How unsure the mean still is."""
    matches: int = 0

    @property
    def shown(self) -> int:
        return round(self.mean)


class LadderEntry(NamedTuple):
    player_id: str
    rating: int
    matches: int

    @property
    def order(self) -> str:
        return f"{_CEILING - self.rating:06}#{self.player_id}"


def load_all(db: Database, player_id: str) -> dict[Difficulty, Rating]:
    """In one read: the difficulties in which the player has had a rated match, easiest first."""
    found = {
        item["sk"]["S"].removeprefix(_PREFIX): _from_item(item)
        for item in db.with_prefix(MATCHES, player_id, _PREFIX, None)
    }
    return {difficulty: found[difficulty] for difficulty in PRESETS if difficulty in found}


def put_rating(player_id: str, difficulty: Difficulty, before: Rating, after: Rating) -> Write:
    item = RATING.attribute | _key(player_id, difficulty)
    item |= {
        _MEAN: {"N": f"{after.mean:.6f}"},
        _DEVIATION: {"N": f"{after.deviation:.6f}"},
        _MATCHES: number(after.matches),
    }
    if after.matches >= LADDER_FROM_MATCHES:
        entry = LadderEntry(player_id, after.shown, after.matches)
        item |= listing(difficulty.value, entry.order)
    if not before.matches:
        return Write("Put", MATCHES, item, "attribute_not_exists(pk)")
    return Write("Put", MATCHES, item, f"{_MATCHES} = :m", {":m": number(before.matches)})


def listed(db: Database, difficulty: Difficulty, after: str, limit: int) -> list[LadderEntry]:
    """Best first, from past the order `after`. They come from an index, which may lag."""
    items = db.listed(MATCHES, difficulty.value, after, limit, descending=False)
    return [
        LadderEntry(
            item["pk"]["S"], _CEILING - int(item[ORDER]["S"][:6]), read_number(item, _MATCHES)
        )
        for item in map(RATING.check, items)
    ]


def discard(db: Database, player_id: str) -> None:
    db.delete_many(MATCHES, [_key(player_id, difficulty) for difficulty in PRESETS])


def _key(player_id: str, difficulty: Difficulty) -> Item:
    return key(player_id, f"{_PREFIX}{difficulty}")


def _from_item(item: Item) -> Rating:
    RATING.check(item)
    return Rating(
        float(item[_MEAN]["N"]), float(item[_DEVIATION]["N"]), read_number(item, _MATCHES)
    )
