"""Who watches what: an item a match with its sockets, and an item a socket with its match.

They are apart from the match's own item, so that a move costs the same whoever watches.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import FORMAT, Format, Item, key, number, text, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, MATCHES
from minesweeper.storage.errors import ConditionFailed

WATCHERS = Format("list of watchers", 2)
SOCKET = Format("socket", 1)
SOCKETS_PER_PLAYER = 4

# Each is a socket, its caller and its network, between spaces. Format 1 has the socket alone.
_SPECTATORS = "s"
# Followed by a hash of the player. It lists their sockets, oldest first.
_PLAYER = "p"
_MATCH = "m"
# API Gateway closes a socket after this long.
_LIFETIME_MS = 2 * 60 * 60 * 1000
_STAMP = f"{FORMAT} = :f, {EXPIRES} = :x"


class Spectator(NamedTuple):
    connection_id: str
    caller: str = ""
    """A hash, like `network`."""
    network: str = ""

    @staticmethod
    def of(match_id: str, connection_id: str, caller: str, network: str) -> Spectator:
        return Spectator(connection_id, _hash(match_id, caller)[:8], _hash(match_id, network)[:8])

    def __str__(self) -> str:
        return " ".join(self).strip()


class Watchers(NamedTuple):
    match_id: str
    players: dict[str, list[str]]
    """By attribute."""
    spectators: list[Spectator]

    @property
    def connection_ids(self) -> list[str]:
        """Each once, the players' first."""
        of_players = [id_ for ids in self.players.values() for id_ in ids]
        return list(dict.fromkeys(of_players + [it.connection_id for it in self.spectators]))


def load(db: Database, match_id: str) -> Watchers:
    item = WATCHERS.check(db.get(MATCHES, _key(match_id)) or {})
    players = {name: it["S"].split() for name, it in item.items() if name.startswith(f"{_PLAYER}_")}
    entries = item[_SPECTATORS]["SS"] if _SPECTATORS in item else []
    return Watchers(match_id, players, [Spectator(*entry.split()) for entry in entries])


def add_spectator(db: Database, match_id: str, spectator: Spectator, most: int, now: int) -> None:
    """Raises ConditionFailed if that would make more than `most`. They are a set, so that a crowd
    that comes at once needs no retries."""
    condition = (
        f"attribute_not_exists({_SPECTATORS}) OR size({_SPECTATORS}) < :most"
        f" OR contains({_SPECTATORS}, :id)"
    )
    values = _stamp(now) | {":most": number(most), ":id": text(str(spectator))}
    values[":ids"] = {"SS": [str(spectator)]}
    change = f"SET {_STAMP} ADD {_SPECTATORS} :ids"
    db.write(Write("Update", MATCHES, _key(match_id), condition, values, change))


def add_player(db: Database, match_id: str, player_id: str, connection_id: str, now: int) -> None:
    """Their oldest socket makes room. Raises ConditionFailed."""
    name = _attribute(match_id, player_id)
    before = load(db, match_id).players.get(name, [])
    after = [*(id_ for id_ in before if id_ != connection_id), connection_id][-SOCKETS_PER_PLAYER:]
    values = _stamp(now) | {":was": text(" ".join(before)), ":ids": text(" ".join(after))}
    condition = f"attribute_not_exists({name}) OR {name} = :was"
    change = f"SET {_STAMP}, {name} = :ids"
    db.write(Write("Update", MATCHES, _key(match_id), condition, values, change))


def remove(db: Database, watchers: Watchers, connection_ids: Collection[str]) -> None:
    """A socket that a concurrent write keeps from being removed is found closed at a later push."""

    def update(condition: str, values: Item, change: str) -> None:
        with suppress(ConditionFailed):
            db.write(Write("Update", MATCHES, _key(watchers.match_id), condition, values, change))

    if spectators := [str(it) for it in watchers.spectators if it.connection_id in connection_ids]:
        update("attribute_exists(pk)", {":ids": {"SS": spectators}}, f"DELETE {_SPECTATORS} :ids")
    for name, before in watchers.players.items():
        after = [id_ for id_ in before if id_ not in connection_ids]
        was = {":was": text(" ".join(before))}
        if not after:
            update(f"{name} = :was", was, f"REMOVE {name}")
        elif after != before:
            update(f"{name} = :was", was | {":ids": text(" ".join(after))}, f"SET {name} = :ids")


def keep_only(db: Database, watchers: Watchers, player_ids: Iterable[str]) -> None:
    """Removes the sockets of any other player."""
    kept = {_attribute(watchers.match_id, player_id) for player_id in player_ids}
    others = {name: ids for name, ids in watchers.players.items() if name not in kept}
    former = Watchers(watchers.match_id, others, [])
    remove(db, former, former.connection_ids)


def watched_by(db: Database, connection_id: str) -> str | None:
    item = db.get(MATCHES, _socket_key(connection_id))
    return SOCKET.check(item)[_MATCH]["S"] if item else None


def set_watched(db: Database, connection_id: str, match_id: str, now: int) -> None:
    item = SOCKET.attribute | _socket_key(connection_id)
    item |= {_MATCH: text(match_id), EXPIRES: ttl(now + _LIFETIME_MS)}
    db.write(Write("Put", MATCHES, item))


def forget_socket(db: Database, connection_id: str) -> None:
    db.write(Write("Delete", MATCHES, _socket_key(connection_id)))


def _attribute(match_id: str, player_id: str) -> str:
    return f"{_PLAYER}_{_hash(match_id, player_id)[:12]}"


def _hash(match_id: str, name: str) -> str:
    return hashlib.sha256(f"{match_id}|{name}".encode()).hexdigest()


def _stamp(now: int) -> Item:
    return {":f": WATCHERS.attribute[FORMAT], ":x": ttl(now + _LIFETIME_MS)}


def _key(match_id: str) -> Item:
    return key(f"watchers#{match_id}", "watchers")


def _socket_key(connection_id: str) -> Item:
    return key(f"socket#{connection_id}", "socket")
