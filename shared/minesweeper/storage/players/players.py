"""The store of players' profiles."""

from __future__ import annotations

from collections.abc import Collection, Iterator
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
    texts,
)
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS
from minesweeper.storage.players.name_index import index_keys, listing_writes

PROFILE = Format("profile", 2)

NAME = "n"
CREATED_AT = "c"
ACCOUNT = "a"
STATUS = "s"
WINDOW_START = "w"
USES = "u"
SIGN_OUTS = "v"
KEPT_DEVICE = "j"
ID_SECRET = "z"
ID_SECRET_ADDED_AT = "y"

# A condition that takes the values KNOWN_FORMAT. Only a tombstone has a status.
NOT_ERASED = f"{FORMAT} <= :f AND attribute_not_exists({STATUS})"
KNOWN_FORMAT = {":f": number(PROFILE.number)}
SORT_KEY = "profile"


class ProfileFlag(StrEnum):
    """Attributes that a ruling sets or removes."""

    BANNED = "k"
    MODERATOR = "m"
    TRUSTED = "t"
    NAME_LOCKED = "l"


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
    sign_outs: int = 0
    """How often their other devices, or all, have been signed out."""
    kept_device: str = ""
    """The device that last did so."""
    id_secret: str = ""
    """Goes into the ids that are derived for them. A profile of format 1 has none yet."""
    id_secret_added_at: int = 0
    """0 if they have always had it."""

    @property
    def may_moderate(self) -> bool:
        return self.moderator and not self.banned

    def has(self, flag: ProfileFlag) -> bool:
        return bool(getattr(self, flag.name.lower()))


def profile_key(player_id: str) -> Item:
    return key(player_id, SORT_KEY)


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
        read_number(item, SIGN_OUTS),
        read_text(item, KEPT_DEVICE),
        read_text(item, ID_SECRET),
        read_number(item, ID_SECRET_ADDED_AT),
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
    return (player_of(item) for item in db.scan(PLAYERS) if item["sk"]["S"] == SORT_KEY)


def put_profile(player: Player) -> Write:
    item = (
        PROFILE.attribute
        | profile_key(player.id)
        | {NAME: text(player.name), CREATED_AT: number(player.created_at)}
        | index_keys(player.id, player.name)
    )
    item |= texts({ACCOUNT: player.account or "", ID_SECRET: player.id_secret})
    return Write("Put", PLAYERS, item)


def new_player_writes(player: Player) -> list[Write]:
    return [put_profile(player), *listing_writes(player.id, player.name)]


def update_account(player_id: str, account: str) -> Write:
    condition = f"{NOT_ERASED} AND attribute_not_exists({ACCOUNT})"
    values = KNOWN_FORMAT | {":a": text(account)}
    return Write(
        "Update", PLAYERS, profile_key(player_id), condition, values, f"SET {ACCOUNT} = :a"
    )


def update_sign_outs(player_id: str, kept_device: str, count: int = 1) -> Write:
    change = f"SET {FORMAT} = :f, {KEPT_DEVICE} = :d ADD {SIGN_OUTS} :n"
    values = KNOWN_FORMAT | {":d": text(kept_device), ":n": number(count)}
    return Write("Update", PLAYERS, profile_key(player_id), NOT_ERASED, values, change)


def update_id_secret(player_id: str, secret: str, now: int) -> Write:
    condition = f"{NOT_ERASED} AND attribute_not_exists({ID_SECRET})"
    change = f"SET {FORMAT} = :f, {ID_SECRET} = :s, {ID_SECRET_ADDED_AT} = :t"
    values = KNOWN_FORMAT | {":s": text(secret), ":t": number(now)}
    return Write("Update", PLAYERS, profile_key(player_id), condition, values, change)


def check_unchanged(player: Player) -> Write:
    """For a transaction: the player is not erased, and is as banned and trusted as when read."""
    return _check_flags(player, ProfileFlag.BANNED, ProfileFlag.TRUSTED)


def check_moderator(player: Player) -> Write:
    return _check_flags(player, ProfileFlag.MODERATOR, ProfileFlag.BANNED)


def update_flag(player: Player, flag: ProfileFlag, value: bool) -> Write:
    change, values = (f"SET {flag} = :v", {":v": TRUE}) if value else (f"REMOVE {flag}", {})
    return Write(
        "Update", PLAYERS, profile_key(player.id), NOT_ERASED, KNOWN_FORMAT | values, change
    )


def _check_flags(player: Player, *flags: ProfileFlag) -> Write:
    as_read = [f"attribute_{'' if player.has(flag) else 'not_'}exists({flag})" for flag in flags]
    condition = " AND ".join([NOT_ERASED, *as_read])
    return Write("ConditionCheck", PLAYERS, profile_key(player.id), condition, KNOWN_FORMAT)
