"""The store of players' profiles. An erased player's profile stays a while as a tombstone."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    FORMAT,
    TRUE,
    Format,
    Item,
    key,
    number,
    read_number,
    text,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS
from minesweeper.storage.errors import ConditionFailed

PROFILE = Format("profile", 1)

NAME = "n"
CREATED_AT = "c"
ACCOUNT = "a"
BANNED = "k"
MODERATOR = "m"
TRUSTED = "t"
STATUS = "s"
SWEEPS = "e"
WINDOW_START = "w"
USES = "u"

# A condition that takes the value `:f`. Only a tombstone has a status.
NOT_ERASED = f"{FORMAT} <= :f AND attribute_not_exists({STATUS})"
_FORMAT = {":f": number(PROFILE.number)}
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
    moderator: bool = False
    trusted: bool = False
    """Their wins are not held for a moderator."""


def profile_key(player_id: str) -> Item:
    return key(player_id, _PROFILE)


def player_of(item: Item) -> Player:
    PROFILE.check(item)
    return Player(
        item["pk"]["S"],
        item[NAME]["S"] if NAME in item else "",
        read_number(item, CREATED_AT),
        item[ACCOUNT]["S"] if ACCOUNT in item else None,
        BANNED in item,
        STATUS in item,
        MODERATOR in item,
        TRUSTED in item,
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
    item = (
        PROFILE.attribute
        | profile_key(player.id)
        | {NAME: text(player.name), CREATED_AT: number(player.created_at)}
    )
    if player.account:
        item[ACCOUNT] = text(player.account)
    return Write("Put", PLAYERS, item)


def linking(player_id: str, account: str) -> Write:
    condition = f"{NOT_ERASED} AND attribute_not_exists({ACCOUNT})"
    values = _FORMAT | {":a": text(account)}
    return Write(
        "Update", PLAYERS, profile_key(player_id), condition, values, f"SET {ACCOUNT} = :a"
    )


def check_unchanged(player: Player) -> Write:
    """For a transaction: the player is not erased, and is as banned and trusted as when read."""
    flags = [
        f"attribute_exists({flag})" if is_set else f"attribute_not_exists({flag})"
        for flag, is_set in ((BANNED, player.banned), (TRUSTED, player.trusted))
    ]
    condition = " AND ".join([NOT_ERASED, *flags])
    return Write("ConditionCheck", PLAYERS, profile_key(player.id), condition, _FORMAT)


def rename(db: Database, player_id: str, name: str) -> Player:
    return _change(db, player_id, f"SET {NAME} = :n", {":n": text(name)})


def set_banned(db: Database, player_id: str, banned: bool) -> Player:
    if banned:
        return _change(db, player_id, f"SET {BANNED} = :k", {":k": TRUE})
    return _change(db, player_id, f"REMOVE {BANNED}", {})


def erase(db: Database, player_id: str) -> None:
    """Leave a tombstone, whose stream record starts the sweep."""
    removed = ", ".join([NAME, CREATED_AT, WINDOW_START, USES, BANNED, MODERATOR, TRUSTED])
    with suppress(PlayerGone):
        _change(db, player_id, f"SET {STATUS} = :s REMOVE {removed}", {":s": text("erased")})


def ask_for_another_sweep(db: Database, player_id: str) -> None:
    """Any change to the tombstone is a stream record, and so one more pass."""
    _change_tombstone(db, player_id, f"attribute_exists({STATUS})", f"ADD {SWEEPS} :v", number(1))


def expire_tombstone(db: Database, player_id: str, at: int) -> None:
    condition = f"attribute_exists({STATUS}) AND attribute_not_exists({EXPIRES})"
    _change_tombstone(
        db, player_id, condition, f"SET {EXPIRES} = :v REMOVE {ACCOUNT}, {SWEEPS}", ttl(at)
    )


def _change(db: Database, player_id: str, change: str, values: Item) -> Player:
    write = Write("Update", PLAYERS, profile_key(player_id), NOT_ERASED, _FORMAT | values, change)
    try:
        return player_of(db.write(write))
    except ConditionFailed as failed:
        PROFILE.check(failed.found or {})
        raise PlayerGone from None


def _change_tombstone(db: Database, player_id: str, when: str, change: str, value: Item) -> None:
    with suppress(ConditionFailed):
        db.write(Write("Update", PLAYERS, profile_key(player_id), when, {":v": value}, change))
