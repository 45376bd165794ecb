"""Changing a profile's name, together with its place in the index of names."""

from __future__ import annotations

from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    TRUE,
    Item,
    text,
)
from minesweeper.storage.dynamo.schema import GROUP, ORDER, PLAYERS
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.players.name_index import index_keys
from minesweeper.storage.players.players import (
    KNOWN_FORMAT,
    NAME,
    NOT_ERASED,
    SORT_KEY,
    Player,
    PlayerGone,
    ProfileFlag,
    load_even_if_erased,
    player_of,
    profile_key,
)


class NameLocked(Exception):
    """A moderator chose the player's name."""


def update_name(player: Player, name: str, *, locked: bool) -> Write:
    """For a ruling: it passes the lock, and fails if the name is no longer as it was read."""
    change, values = _name_change(player.id, name)
    change += (
        f", {ProfileFlag.NAME_LOCKED} = :l" if locked else f" REMOVE {ProfileFlag.NAME_LOCKED}"
    )
    values |= KNOWN_FORMAT | {":was": text(player.name)} | ({":l": TRUE} if locked else {})
    condition = f"{NOT_ERASED} AND {NAME} = :was"
    return Write("Update", PLAYERS, profile_key(player.id), condition, values, change)


def rename(db: Database, player_id: str, name: str) -> Player:
    """A player's own choice. Raises NameLocked."""
    change, values = _name_change(player_id, name)
    condition = f"{NOT_ERASED} AND (attribute_not_exists({ProfileFlag.NAME_LOCKED}) OR {NAME} = :n)"
    write = Write(
        "Update", PLAYERS, profile_key(player_id), condition, KNOWN_FORMAT | values, change
    )
    try:
        return player_of(db.write(write))
    except ConditionFailed as failed:
        found = player_of(failed.found) if failed.found else load_even_if_erased(db, player_id)
        raise PlayerGone if found is None or found.erased else NameLocked from None


def index_names(db: Database) -> int:
    """Scans for profiles that are not listed under their names, and lists them. Says how many."""
    count = 0
    for item in db.scan(PLAYERS):
        if item["sk"]["S"] != SORT_KEY or (player := player_of(item)).erased:
            continue
        if index_keys(player.id, player.name)[ORDER] != item.get(ORDER):
            change, values = _name_change(player.id, player.name)
            write = Write("Update", PLAYERS, profile_key(player.id), f"{NAME} = :n", values, change)
            # A rename in the meantime has listed the player.
            with suppress(ConditionFailed):
                db.write(write)
                count += 1
    return count


def _name_change(player_id: str, name: str) -> tuple[str, Item]:
    keys = index_keys(player_id, name)
    values = {":n": text(name), ":g": keys[GROUP], ":o": keys[ORDER]}
    return f"SET {NAME} = :n, {GROUP} = :g, {ORDER} = :o", values
