"""A match as the platform keeps it, and its one item."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.match import MAX_SEATS, MIN_SEATS, Match, Reason, Result, Seat
from minesweeper.engine.rules import Difficulty
from minesweeper.storage.dynamo.items import TRUE, Format, Item, key, number, text, ttl
from minesweeper.storage.dynamo.schema import EXPIRES
from minesweeper.storage.errors import Damaged
from minesweeper.storage.games import game_bytes
from minesweeper.storage.games.last_request import LastRequest, pack, unpack
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS
from minesweeper.storage.matches.duel import Duel, duel_attributes, duel_listing, duel_of
from minesweeper.storage.matches.lobby import (
    Lobby,
    RematchLink,
    Returning,
    link_attributes,
    link_of,
    lobby_attributes,
    lobby_of,
)

MATCH = Format("match", 3)

POSITION = "c"
REVISION = "r"
DIFFICULTY = "d"
CAPACITY = "n"
SHOW_BOARDS = "h"
WAITS_UNTIL = "u"
STARTS_AT = "t"
ENDED_AT = "e"
ENDED_SEATS = "k"
REASON = "s"
WINNER = "w"
RATING_STATUS = "q"
PREVIOUS_ID = "jp"
# Each of these is followed by a seat's index.
PLAYER = "p"
NAME = "n"
VERSION = "v"
STATE = "b"
LAST_REQUEST = "l"
RESIGNED_AT = "e"
RATING_CHANGE = "q"
DEVIATION_CHANGE = "d"
REFUNDED = "f"

SORT_KEY = "match"
KEPT_MS = 90 * 24 * 60 * 60 * 1000
# Longer than any match waits and is played, so that its TTL never has to change.
_LONGEST_MS = 2 * 60 * 60 * 1000
HOST_ALONE_STARTS_MS = 60_000
SEATS_KEPT_MS = 60_000


class RatingStatus(StrEnum):
    PENDING = "pending"
    APPLIED = "applied"
    VOID = "void"


class Entrant(NamedTuple):
    """Who has a seat. The id and name of an erased player are empty."""

    player_id: str
    name: str
    version: int = 0
    last_request: LastRequest | None = None
    rating_change: int | None = None
    deviation_change: float = 0
    """Kept so that a ruling can take the whole change back."""
    refunded: bool = False
    """The points that they lost were given back."""


class StoredMatch(NamedTuple):
    id: str
    position: int
    """As a game's: it orders a player's list, and tells apart two matches that had one id."""
    match: Match
    entrants: tuple[Entrant, ...]
    """One for each of the match's seats."""
    show_boards: bool = False
    rating_status: RatingStatus | None = None
    """None in a private match."""
    rematch: RematchLink | None = None
    revision: int = 0
    duel: Duel = Duel()
    lobby: Lobby = Lobby()
    previous_id: str | None = None
    """Of a rematch."""

    @property
    def created_at(self) -> int:
        return self.position // POSITIONS_PER_MS

    @property
    def rated(self) -> bool:
        return self.rating_status is not None

    @property
    def winner(self) -> int | None:
        return self.match.result.winner if self.match.result else None

    @property
    def deleted_at(self) -> int:
        return self.created_at + _LONGEST_MS + KEPT_MS

    @property
    def anyone_starts_at(self) -> int | None:
        if not self.match.waiting or len(self.entrants) < MIN_SEATS:
            return None
        return (self.lobby.changed_at or self.created_at) + HOST_ALONE_STARTS_MS

    @property
    def awaited(self) -> list[Returning]:
        returning = self.lobby.returning if self.match.waiting else ()
        return [it for it in returning if self.seat_of(it.player_id) is None]

    @property
    def seats_kept_until(self) -> int | None:
        return self.created_at + SEATS_KEPT_MS if self.awaited else None

    @property
    def link(self) -> RematchLink | None:
        """What the match before this one should hold of it."""
        if self.match.starts_at is not None:
            return RematchLink(self.id, started=True)
        return None if self.match.ended else RematchLink(self.id, self.match.waits_until)

    def expired(self, now: int) -> bool:
        ended_at = self.match.at(now).ended_at
        return ended_at is not None and now >= ended_at + KEPT_MS

    def seat_of(self, player_id: str) -> int | None:
        for index, entrant in enumerate(self.entrants):
            if player_id and entrant.player_id == player_id:
                return index
        return None

    def with_entrant(self, index: int, entrant: Entrant) -> StoredMatch:
        return self._replace(
            entrants=(*self.entrants[:index], entrant, *self.entrants[index + 1 :])
        )


def match_key(match_id: str) -> Item:
    return key(f"match#{match_id}", SORT_KEY)


def id_of(item: Item) -> str:
    partition: str = item["pk"]["S"]
    return partition.partition("#")[2]


def to_item(stored: StoredMatch) -> Item:
    match = stored.match
    item: Item = {
        **MATCH.attribute,
        **match_key(stored.id),
        POSITION: number(stored.position),
        REVISION: number(stored.revision),
        DIFFICULTY: text(match.difficulty.value),
        CAPACITY: number(match.capacity),
        WAITS_UNTIL: number(match.waits_until),
        EXPIRES: ttl(stored.deleted_at),
        **ending_attributes(match),
        **duel_attributes(stored.duel),
        **duel_listing(stored.duel, match, stored.id, stored.created_at),
    }
    if match.starts_at is not None:
        item[STARTS_AT] = number(match.starts_at)
    if stored.show_boards:
        item[SHOW_BOARDS] = TRUE
    if stored.rating_status:
        item[RATING_STATUS] = text(stored.rating_status.value)
    if match.waiting:
        item |= lobby_attributes(stored.lobby)
    if stored.rematch:
        item |= link_attributes(stored.rematch)
    if stored.previous_id:
        item[PREVIOUS_ID] = text(stored.previous_id)
    for index, entrant in enumerate(stored.entrants):
        item |= seat_attributes(stored, index)
        if entrant.player_id:
            item[f"{PLAYER}{index}"] = text(entrant.player_id)
            item[f"{NAME}{index}"] = text(entrant.name)
        if entrant.rating_change is not None:
            item[f"{RATING_CHANGE}{index}"] = number(entrant.rating_change)
            item[f"{DEVIATION_CHANGE}{index}"] = {"N": f"{entrant.deviation_change:.6f}"}
        if entrant.refunded:
            item[f"{REFUNDED}{index}"] = TRUE
    return item


def seat_attributes(stored: StoredMatch, index: int) -> Item:
    """All that a move or a resignation changes in its own seat."""
    seat, entrant = stored.match.seats[index], stored.entrants[index]
    attributes: Item = {
        f"{VERSION}{index}": number(entrant.version),
        f"{STATE}{index}": {"B": game_bytes.encode(seat.game)},
    }
    if entrant.last_request:
        attributes[f"{LAST_REQUEST}{index}"] = {"B": pack(entrant.last_request)}
    if seat.resigned_at is not None:
        attributes[f"{RESIGNED_AT}{index}"] = number(seat.resigned_at)
    return attributes


def ending_attributes(match: Match) -> Item:
    """All else that the end of a seat can change."""
    attributes: Item = {ENDED_SEATS: number(match.ended_seats)}
    if match.ended_at is not None:
        attributes[ENDED_AT] = number(match.ended_at)
    if match.result:
        attributes[REASON] = text(match.result.reason.value)
        if match.result.winner is not None:
            attributes[WINNER] = number(match.result.winner)
    return attributes


def from_item(item: Item) -> StoredMatch:
    MATCH.check(item)
    indexes = [index for index in range(MAX_SEATS) if f"{STATE}{index}" in item]
    try:
        seats = tuple([_seat(item, index) for index in indexes])
        entrants = tuple([_entrant(item, index) for index in indexes])
    except Damaged as error:
        raise Damaged(f"Match {id_of(item)} is damaged: {error}.") from None
    match = Match(
        Difficulty(item[DIFFICULTY]["S"]),
        int(item[CAPACITY]["N"]),
        seats,
        int(item[WAITS_UNTIL]["N"]),
        _optional(item, STARTS_AT),
        _optional(item, ENDED_AT),
        Result(Reason(item[REASON]["S"]), _optional(item, WINNER)) if REASON in item else None,
    )
    return StoredMatch(
        id_of(item),
        int(item[POSITION]["N"]),
        match,
        entrants,
        SHOW_BOARDS in item,
        RatingStatus(item[RATING_STATUS]["S"]) if RATING_STATUS in item else None,
        link_of(item),
        int(item[REVISION]["N"]),
        duel=duel_of(item),
        lobby=lobby_of(item),
        previous_id=item[PREVIOUS_ID]["S"] if PREVIOUS_ID in item else None,
    )


def _seat(item: Item, index: int) -> Seat:
    game = game_bytes.decode(item[f"{STATE}{index}"]["B"])
    return Seat(game, _optional(item, f"{RESIGNED_AT}{index}"))


def _entrant(item: Item, index: int) -> Entrant:
    player, last_request = item.get(f"{PLAYER}{index}"), item.get(f"{LAST_REQUEST}{index}")
    return Entrant(
        player["S"] if player else "",
        item[f"{NAME}{index}"]["S"] if player else "",
        int(item[f"{VERSION}{index}"]["N"]),
        unpack(last_request["B"]) if last_request else None,
        _optional(item, f"{RATING_CHANGE}{index}"),
        float(item.get(f"{DEVIATION_CHANGE}{index}", {"N": 0})["N"]),
        f"{REFUNDED}{index}" in item,
    )


def _optional(item: Item, name: str) -> int | None:
    return int(item[name]["N"]) if name in item else None
