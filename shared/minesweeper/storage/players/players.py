"""The store of players' profiles. An erased player's profile stays a while as a tombstone."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    FORMAT,
    STAMP,
    TRUE,
    Item,
    key,
    number,
    read_number,
    text,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS
from minesweeper.storage.errors import ConditionFailed

# A condition that takes the value `:f`. Only a tombstone has `s`.
ALIVE = "f <= :f AND attribute_not_exists(s)"
_FORMAT = {":f": number(FORMAT)}
_PROFILE = "profile"


class PlayerGone(Exception):
    """The player was erased, or never was."""


class Player(NamedTuple):
    id: str
    name: str
    created_at: int
    account: str | None = None
    """A hash of the identity that the player signs in with."""
    banned: bool = False
    erased: bool = False


def profile_key(player_id: str) -> Item:
    return key(player_id, _PROFILE)


def player_of(item: Item) -> Player:
    return Player(
        item["pk"]["S"],
        item["n"]["S"] if "n" in item else "",
        read_number(item, "c"),
        item["a"]["S"] if "a" in item else None,
        "k" in item,
        "s" in item,
    )


def load(db: Database, player_id: str) -> Player | None:
    """None for an erased player too."""
    player = load_even_if_erased(db, player_id)
    return None if player is None or player.erased else player


def load_even_if_erased(db: Database, player_id: str) -> Player | None:
    item = db.get(PLAYERS, profile_key(player_id))
    return player_of(item) if item else None


def names(db: Database, player_ids: Collection[str]) -> dict[str, str]:
    """Erased players are left out."""
    found = map(player_of, db.get_many(PLAYERS, [profile_key(id_) for id_ in player_ids]))
    return {player.id: player.name for player in found if not player.erased}


def scan(db: Database) -> Iterator[Player]:
    return (player_of(item) for item in db.scan(PLAYERS) if item["sk"]["S"] == _PROFILE)


def creating(player: Player) -> Write:
    item = STAMP | profile_key(player.id) | {"n": text(player.name), "c": number(player.created_at)}
    if player.account:
        item["a"] = text(player.account)
    return Write("Put", PLAYERS, item)


def linking(player_id: str, account: str) -> Write:
    condition = f"{ALIVE} AND attribute_not_exists(a)"
    values = _FORMAT | {":a": text(account)}
    return Write("Update", PLAYERS, profile_key(player_id), condition, values, "SET a = :a")


def check_unchanged(player: Player) -> Write:
    """For a transaction: the player has not been erased, banned or unbanned since being read."""
    ban = "attribute_exists(k)" if player.banned else "attribute_not_exists(k)"
    return Write("ConditionCheck", PLAYERS, profile_key(player.id), f"{ALIVE} AND {ban}", _FORMAT)


def rename(db: Database, player_id: str, name: str) -> Player:
    return _change(db, player_id, "SET n = :n", {":n": text(name)})


def set_banned(db: Database, player_id: str, banned: bool) -> Player:
    if banned:
        return _change(db, player_id, "SET k = :k", {":k": TRUE})
    return _change(db, player_id, "REMOVE k", {})


def erase(db: Database, player_id: str) -> None:
    """Leave a tombstone, whose stream record starts the sweep."""
    with suppress(PlayerGone):
        _change(db, player_id, "SET s = :s REMOVE n, c, w, u, k", {":s": text("erased")})


def ask_for_another_sweep(db: Database, player_id: str) -> None:
    """Any change to the tombstone is a stream record, and so one more pass."""
    _change_tombstone(db, player_id, "attribute_exists(s)", "ADD e :v", number(1))


def expire_tombstone(db: Database, player_id: str, at: int) -> None:
    condition = f"attribute_exists(s) AND attribute_not_exists({EXPIRES})"
    _change_tombstone(db, player_id, condition, f"SET {EXPIRES} = :v REMOVE a, e", ttl(at))


def _change(db: Database, player_id: str, change: str, values: Item) -> Player:
    write = Write("Update", PLAYERS, profile_key(player_id), ALIVE, _FORMAT | values, change)
    try:
        return player_of(db.write(write))
    except ConditionFailed:
        raise PlayerGone from None


def _change_tombstone(db: Database, player_id: str, when: str, change: str, value: Item) -> None:
    with suppress(ConditionFailed):
        db.write(Write("Update", PLAYERS, profile_key(player_id), when, {":v": value}, change))
