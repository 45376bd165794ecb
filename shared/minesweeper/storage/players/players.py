"""The store of players' profiles. An erased player's profile stays a while as a tombstone."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from enum import StrEnum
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
    read_text,
    text,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES, GROUP, ORDER, PLAYERS
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.players.name_index import index_keys

PROFILE = Format("profile", 1)

NAME = "n"
CREATED_AT = "c"
ACCOUNT = "a"
STATUS = "s"
SWEEPS = "e"
WINDOW_START = "w"
USES = "u"

# A condition that takes the value `:f`. Only a tombstone has a status.
NOT_ERASED = f"{FORMAT} <= :f AND attribute_not_exists({STATUS})"
_FORMAT = {":f": number(PROFILE.number)}
_PROFILE = "profile"


class ProfileFlag(StrEnum):
    """Attributes that a ruling sets or removes."""

    BANNED = "k"
    MODERATOR = "m"
    TRUSTED = "t"
    NAME_LOCKED = "l"


class NameLocked(Exception):
    """A moderator chose the player's name."""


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
    name_locked: bool = False
    swept: bool = False
    """Erased, and all that they left has been deleted."""

    def has(self, flag: ProfileFlag) -> bool:
        return bool(getattr(self, flag.name.lower()))


def profile_key(player_id: str) -> Item:
    return key(player_id, _PROFILE)


def player_of(item: Item) -> Player:
    PROFILE.check(item)
    return Player(
        item["pk"]["S"],
        read_text(item, NAME),
        read_number(item, CREATED_AT),
        item[ACCOUNT]["S"] if ACCOUNT in item else None,
        ProfileFlag.BANNED in item,
        STATUS in item,
        ProfileFlag.MODERATOR in item,
        ProfileFlag.TRUSTED in item,
        ProfileFlag.NAME_LOCKED in item,
        STATUS in item and EXPIRES in item,
    )


def load(db: Database, player_id: str) -> Player | None:
    """None for an erased player too."""
    player = load_even_if_erased(db, player_id)
    return None if player is None or player.erased else player


def load_even_if_erased(db: Database, player_id: str) -> Player | None:
    item = db.get(PLAYERS, profile_key(player_id))
    return player_of(item) if item else None


def load_many(db: Database, player_ids: Collection[str]) -> dict[str, Player]:
    """Erased players are left out."""
    found = map(player_of, db.get_many(PLAYERS, [profile_key(id_) for id_ in player_ids]))
    return {player.id: player for player in found if not player.erased}


def names(db: Database, player_ids: Collection[str]) -> dict[str, str]:
    """Erased players are left out."""
    return {player.id: player.name for player in load_many(db, player_ids).values()}


def scan(db: Database) -> Iterator[Player]:
    return (player_of(item) for item in db.scan(PLAYERS) if item["sk"]["S"] == _PROFILE)


def creating(player: Player) -> Write:
    item = (
        PROFILE.attribute
        | profile_key(player.id)
        | {NAME: text(player.name), CREATED_AT: number(player.created_at)}
        | index_keys(player.id, player.name)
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
    return _check_flags(player, ProfileFlag.BANNED, ProfileFlag.TRUSTED)


def check_moderator(player: Player) -> Write:
    return _check_flags(player, ProfileFlag.MODERATOR)


def flagging(player: Player, flag: ProfileFlag, value: bool) -> Write:
    change, values = (f"SET {flag} = :v", {":v": TRUE}) if value else (f"REMOVE {flag}", {})
    return Write("Update", PLAYERS, profile_key(player.id), NOT_ERASED, _FORMAT | values, change)


def renaming(player: Player, name: str, *, locked: bool) -> Write:
    """For a ruling: it passes the lock, and fails if the name is no longer as it was read."""
    change, values = _naming(player.id, name)
    change += (
        f", {ProfileFlag.NAME_LOCKED} = :l" if locked else f" REMOVE {ProfileFlag.NAME_LOCKED}"
    )
    values |= _FORMAT | {":was": text(player.name)} | ({":l": TRUE} if locked else {})
    condition = f"{NOT_ERASED} AND {NAME} = :was"
    return Write("Update", PLAYERS, profile_key(player.id), condition, values, change)


def rename(db: Database, player_id: str, name: str) -> Player:
    """A player's own choice. Raises NameLocked."""
    change, values = _naming(player_id, name)
    condition = f"{NOT_ERASED} AND (attribute_not_exists({ProfileFlag.NAME_LOCKED}) OR {NAME} = :n)"
    write = Write("Update", PLAYERS, profile_key(player_id), condition, _FORMAT | values, change)
    try:
        return player_of(db.write(write))
    except ConditionFailed as failed:
        found = player_of(failed.found) if failed.found else load_even_if_erased(db, player_id)
        raise PlayerGone if found is None or found.erased else NameLocked from None


def index_names(db: Database) -> int:
    """Scans for profiles that are not listed under their names, and lists them. Says how many."""
    count = 0
    for item in db.scan(PLAYERS):
        if item["sk"]["S"] != _PROFILE or (player := player_of(item)).erased:
            continue
        if index_keys(player.id, player.name)[ORDER] != item.get(ORDER):
            change, values = _naming(player.id, player.name)
            write = Write("Update", PLAYERS, profile_key(player.id), f"{NAME} = :n", values, change)
            # A rename in the meantime has listed the player.
            with suppress(ConditionFailed):
                db.write(write)
                count += 1
    return count


def erase(db: Database, player_id: str) -> None:
    """Leave a tombstone, whose stream record starts the sweep."""
    removed = ", ".join([NAME, CREATED_AT, WINDOW_START, USES, GROUP, ORDER, *ProfileFlag])
    change, values = f"SET {STATUS} = :s REMOVE {removed}", _FORMAT | {":s": text("erased")}
    try:
        db.write(Write("Update", PLAYERS, profile_key(player_id), NOT_ERASED, values, change))
    except ConditionFailed as failed:
        PROFILE.check(failed.found or {})


def ask_for_another_sweep(db: Database, player_id: str) -> None:
    """Any change to the tombstone is a stream record, and so one more pass."""
    _change_tombstone(db, player_id, f"attribute_exists({STATUS})", f"ADD {SWEEPS} :v", number(1))


def expire_tombstone(db: Database, player_id: str, at: int) -> None:
    condition = f"attribute_exists({STATUS}) AND attribute_not_exists({EXPIRES})"
    _change_tombstone(
        db, player_id, condition, f"SET {EXPIRES} = :v REMOVE {ACCOUNT}, {SWEEPS}", ttl(at)
    )


def _check_flags(player: Player, *flags: ProfileFlag) -> Write:
    as_read = [f"attribute_{'' if player.has(flag) else 'not_'}exists({flag})" for flag in flags]
    condition = " AND ".join([NOT_ERASED, *as_read])
    return Write("ConditionCheck", PLAYERS, profile_key(player.id), condition, _FORMAT)


def _naming(player_id: str, name: str) -> tuple[str, Item]:
    keys = index_keys(player_id, name)
    values = {":n": text(name), ":g": keys[GROUP], ":o": keys[ORDER]}
    return f"SET {NAME} = :n, {GROUP} = :g, {ORDER} = :o", values


def _change_tombstone(db: Database, player_id: str, when: str, change: str, value: Item) -> None:
    with suppress(ConditionFailed):
        db.write(Write("Update", PLAYERS, profile_key(player_id), when, {":v": value}, change))
