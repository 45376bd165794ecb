"""Changing a profile's name, together with its places in the index of names."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    TRUE,
    Item,
    text,
)
from minesweeper.storage.dynamo.schema import GROUP, ORDER, PLAYERS
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.players.name_index import (
    LISTING_PREFIX,
    index_keys,
    listing_writes,
    listings,
)
from minesweeper.storage.players.players import (
    KNOWN_FORMAT,
    NAME,
    NOT_ERASED,
    SORT_KEY,
    Player,
    PlayerGone,
    ProfileFlag,
    load,
    player_of,
    profile_key,
)


class NameLocked(Exception):
    """A moderator chose the player's name."""


def update_name(player: Player, name: str, *, locked: bool) -> list[Write]:
    """For a ruling: it passes the lock, and fails if the name is no longer as it was read."""
    change, values = _name_change(player.id, name)
    change += (
        f", {ProfileFlag.NAME_LOCKED} = :l" if locked else f" REMOVE {ProfileFlag.NAME_LOCKED}"
    )
    values |= KNOWN_FORMAT | {":was": text(player.name)} | ({":l": TRUE} if locked else {})
    condition = f"{NOT_ERASED} AND {NAME} = :was"
    write = Write("Update", PLAYERS, profile_key(player.id), condition, values, change)
    return [write, *listing_writes(player.id, name, was=player.name)]


def rename(db: Database, player_id: str, name: str) -> Player:
    """A player's own choice. Raises NameLocked."""

    def attempt() -> Player:
        if (player := load(db, player_id)) is None:
            raise PlayerGone
        if player.name_locked and name != player.name:
            raise NameLocked
        db.transact(_rename_writes(player, name))
        return player._replace(name=name)

    return db.retry_on_conflict(attempt)


def index_names(db: Database) -> int:
    """Scans for players who are not listed under their names, and lists them. Says how many."""
    found: list[Player] = []
    positions: defaultdict[str, set[str]] = defaultdict(set)
    for item in db.scan(PLAYERS):
        is_profile = item["sk"]["S"] == SORT_KEY
        if is_profile and not (player := player_of(item)).erased:
            found.append(player)
        if ORDER in item and (is_profile or item["sk"]["S"].startswith(LISTING_PREFIX)):
            positions[item["pk"]["S"]].add(item[ORDER]["S"])
    count = 0
    for player in found:
        wanted = [index_keys(player.id, player.name), *listings(player.id, player.name)]
        if not positions[player.id] >= {item[ORDER]["S"] for item in wanted}:
            # A rename in the meantime has listed the player.
            with suppress(ConditionFailed):
                db.transact(_rename_writes(player, player.name))
                count += 1
    return count


def _rename_writes(player: Player, name: str) -> list[Write]:
    """They fail if the name is no longer as it was read, or if a lock forbids the change."""
    change, values = _name_change(player.id, name)
    values |= KNOWN_FORMAT | {":was": text(player.name)}
    condition = f"{NOT_ERASED} AND {NAME} = :was"
    if name != player.name:
        condition += f" AND attribute_not_exists({ProfileFlag.NAME_LOCKED})"
    write = Write("Update", PLAYERS, profile_key(player.id), condition, values, change)
    return [write, *listing_writes(player.id, name, was=player.name)]


def _name_change(player_id: str, name: str) -> tuple[str, Item]:
    keys = index_keys(player_id, name)
    values = {":n": text(name), ":g": keys[GROUP], ":o": keys[ORDER]}
    return f"SET {NAME} = :n, {GROUP} = :g, {ORDER} = :o", values
