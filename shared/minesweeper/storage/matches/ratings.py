"""Ratings: one item for each player and difficulty, which the ladder's index sorts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    TRUE,
    Format,
    Item,
    key,
    listing,
    number,
    read_number,
    read_text,
    text,
)
from minesweeper.storage.dynamo.schema import MATCHES, ORDER
from minesweeper.storage.games.stored_game import WinStatus

RATING = Format("rating", 2)
FALLEN = Format("listing of a fallen rating", 1)
LADDER_FROM_MATCHES = 5
HELD_FROM = 1800

_MEAN = "a"
_DEVIATION = "d"
_MATCHES = "m"
_STATUS = "v"
_CHANGED_AT = "t"
_REVISION = "r"
_HAS_FALLEN = "h"
_PREFIX = "rating#"
_FALLEN = "fallen"
# The ladder sorts by this less the rating, in six digits, which puts the best first.
_CEILING = 500_000


class Rating(NamedTuple):
    mean: float = 1500
    deviation: float = 300
    """How unsure the mean still is."""
    matches: int = 0
    status: WinStatus | None = None
    """None until a moderator rules on it."""
    changed_at: int = 0
    """0 in format 1."""
    revision: int = 0
    fallen: bool = False
    """It reached `HELD_FROM`, and is below it again."""

    @property
    def shown(self) -> int:
        return round(self.mean)

    @property
    def reached_hold(self) -> bool:
        return self.fallen or self.shown >= HELD_FROM


class LadderEntry(NamedTuple):
    player_id: str
    rating: int
    matches: int
    status: WinStatus | None = None
    fallen: bool = False

    @property
    def reached_hold(self) -> bool:
        return self.fallen or self.rating >= HELD_FROM

    @property
    def order(self) -> str:
        """A ruling or a fall is part of it, since the attributes that an index holds are fixed."""
        mark = f"#{self.status or _FALLEN}" if self.status or self.fallen else ""
        return f"{_CEILING - self.rating:06}#{self.player_id}{mark}"


def load(db: Database, player_id: str, difficulty: Difficulty) -> Rating:
    """A newcomer's, if there is none."""
    item = db.get(MATCHES, _key(player_id, difficulty))
    return _from_item(item) if item else Rating()


def load_all(db: Database, player_id: str) -> dict[Difficulty, Rating]:
    """In one read: the difficulties in which the player has had a rated match, easiest first."""
    items = db.with_prefix(MATCHES, player_id, _PREFIX, None)
    found = {_difficulty_of(item): _from_item(item) for item in items}
    return {it: found[it] for it in PRESETS if it in found and found[it].matches}


def load_many(
    db: Database, wanted: Sequence[tuple[str, Difficulty]]
) -> dict[tuple[str, Difficulty], Rating]:
    """By player id and difficulty."""
    items = db.get_many(MATCHES, [_key(*pair) for pair in wanted])
    return {(item["pk"]["S"], _difficulty_of(item)): _from_item(item) for item in items}


def rating_writes(
    player_id: str, difficulty: Difficulty, before: Rating, after: Rating, corrected: bool = False
) -> list[Write]:
    """A rating that falls from the top of the ladder's list gets a listing, for the queue.

    One that is `corrected` by a ruling or its undoing has not fallen: it never was that high.
    """
    was_high = before.fallen if corrected else before.reached_hold
    fallen = was_high and after.shown < HELD_FROM and after.matches > 0
    after = after._replace(fallen=fallen)
    writes = [put_rating(player_id, difficulty, before, after)]
    if (waits := fallen and not after.status) != (before.fallen and not before.status):
        item = FALLEN.attribute | key(player_id, _fallen_group(difficulty))
        listed_as = listing(_fallen_group(difficulty), player_id) if waits else {}
        writes.append(Write("Put", MATCHES, item | listed_as))
    return writes


def put_rating(player_id: str, difficulty: Difficulty, before: Rating, after: Rating) -> Write:
    """On condition that the stored one is still `before`."""
    item = RATING.attribute | _key(player_id, difficulty)
    item |= {
        _MEAN: {"N": f"{after.mean:.6f}"},
        _DEVIATION: {"N": f"{after.deviation:.6f}"},
        _MATCHES: number(after.matches),
        _CHANGED_AT: number(after.changed_at),
        _REVISION: number(before.revision + 1),
    }
    if after.status:
        item[_STATUS] = text(after.status.value)
    if after.fallen:
        item[_HAS_FALLEN] = TRUE
    # The moderators' queue reads the top of the same list.
    if after.matches >= LADDER_FROM_MATCHES or after.shown >= HELD_FROM:
        entry = LadderEntry(player_id, after.shown, after.matches, after.status, after.fallen)
        item |= listing(difficulty.value, entry.order)
    if before.revision:
        return Write("Put", MATCHES, item, f"{_REVISION} = :r", {":r": number(before.revision)})
    if before.matches:
        format_1 = f"attribute_not_exists({_REVISION}) AND {_MATCHES} = :m"
        return Write("Put", MATCHES, item, format_1, {":m": number(before.matches)})
    return Write("Put", MATCHES, item, "attribute_not_exists(pk)")


def listed(db: Database, difficulty: Difficulty, after: str, limit: int) -> list[LadderEntry]:
    """Best first, from past the order `after`. They come from an index, which may lag."""
    items = db.listed(MATCHES, difficulty.value, after, limit, descending=False)
    return list(map(_entry_of, items))


def listed_from(db: Database, difficulty: Difficulty, lowest: int) -> list[LadderEntry]:
    """All with this rating or more."""
    below = f"{_CEILING - lowest + 1:06}"
    return list(map(_entry_of, db.listed(MATCHES, difficulty.value, below, None, descending=True)))


def fallen_ids(db: Database, difficulty: Difficulty) -> list[str]:
    """The players whose fallen rating nobody has ruled on."""
    items = db.listed(MATCHES, _fallen_group(difficulty), None, None, descending=False)
    return [FALLEN.check(item)[ORDER]["S"] for item in items]


def discard(db: Database, player_id: str) -> None:
    listings = [key(player_id, _fallen_group(difficulty)) for difficulty in PRESETS]
    db.delete_many(MATCHES, [*(_key(player_id, it) for it in PRESETS), *listings])


def _fallen_group(difficulty: Difficulty) -> str:
    return f"{_FALLEN}#{difficulty}"


def _key(player_id: str, difficulty: Difficulty) -> Item:
    return key(player_id, f"{_PREFIX}{difficulty}")


def _difficulty_of(item: Item) -> Difficulty:
    return Difficulty(item["sk"]["S"].removeprefix(_PREFIX))


def _entry_of(item: Item) -> LadderEntry:
    rest, player_id, *mark = RATING.check(item)[ORDER]["S"].split("#")
    fallen = mark == [_FALLEN]
    status = WinStatus(mark[0]) if mark and not fallen else None
    return LadderEntry(player_id, _CEILING - int(rest), read_number(item, _MATCHES), status, fallen)


def _from_item(item: Item) -> Rating:
    status = read_text(RATING.check(item), _STATUS)
    return Rating(
        float(item[_MEAN]["N"]),
        float(item[_DEVIATION]["N"]),
        read_number(item, _MATCHES),
        WinStatus(status) if status else None,
        read_number(item, _CHANGED_AT),
        read_number(item, _REVISION),
        _HAS_FALLEN in item,
    )
