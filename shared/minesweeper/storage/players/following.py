"""The store of whom each player follows.

A player's list is one item, so it takes one read and holds its own limit. Each followed player has
a link back to the follower, by which their erasure finds the lists that they are on.
"""

from __future__ import annotations

from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import FORMAT, Format, Item, key, key_of, number, text
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.errors import ConditionFailed

FOLLOWING = Format("list of followed players", 1)
FOLLOWER = Format("follower", 1)
MAX_FOLLOWED = 100

_IDS = "p"
_FOLLOWER = "follower#"
# Each takes a call of its own.
_FOLLOWERS_PER_PASS = 100


def load(db: Database, player_id: str) -> list[str]:
    """The ids, sorted. A player who was just erased may still be among them."""
    item = FOLLOWING.check(db.get(PLAYERS, _list_key(player_id)) or {})
    return sorted(item[_IDS]["SS"]) if _IDS in item else []


def follow_writes(player_id: str, followed_id: str) -> list[Write]:
    """For a transaction, which fails if the list is full."""
    has_room = f"attribute_not_exists({_IDS}) OR size({_IDS}) < :max OR contains({_IDS}, :id)"
    values = {
        ":f": FOLLOWING.attribute[FORMAT],
        ":max": number(MAX_FOLLOWED),
        ":id": text(followed_id),
        ":ids": {"SS": [followed_id]},
    }
    change = f"SET {FORMAT} = :f ADD {_IDS} :ids"
    return [
        Write("Update", PLAYERS, _list_key(player_id), has_room, values, change),
        Write("Put", PLAYERS, FOLLOWER.attribute | _link_key(player_id, followed_id)),
    ]


def unfollow(db: Database, player_id: str, followed_id: str) -> None:
    unlink = Write("Delete", PLAYERS, _link_key(player_id, followed_id))
    with suppress(ConditionFailed):
        db.transact([_take_off_list(player_id, followed_id), unlink])


def discard_all(db: Database, player_id: str) -> bool:
    """An erased player's list, and their place on others' lists. True when no more is left."""
    db.delete_many(PLAYERS, [_link_key(player_id, it) for it in load(db, player_id)])
    links = list(db.with_prefix(PLAYERS, player_id, _FOLLOWER, _FOLLOWERS_PER_PASS))
    for link in links:
        follower_id = FOLLOWER.check(link)["sk"]["S"].removeprefix(_FOLLOWER)
        with suppress(ConditionFailed):
            db.write(_take_off_list(follower_id, player_id))
    db.delete_many(PLAYERS, [_list_key(player_id), *map(key_of, links)])
    return len(links) < _FOLLOWERS_PER_PASS


def _take_off_list(player_id: str, followed_id: str) -> Write:
    # Without the condition, an update would bring back the list of an erased player.
    listed, change = f"contains({_IDS}, :id)", f"DELETE {_IDS} :ids"
    values = {":id": text(followed_id), ":ids": {"SS": [followed_id]}}
    return Write("Update", PLAYERS, _list_key(player_id), listed, values, change)


def _list_key(player_id: str) -> Item:
    return key(player_id, "following")


def _link_key(player_id: str, followed_id: str) -> Item:
    return key(followed_id, _FOLLOWER + player_id)
