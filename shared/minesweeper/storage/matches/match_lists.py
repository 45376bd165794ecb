"""Each player's lists of matches: one small item a match, written with the change that adds it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, text, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, MATCHES, PLAYERS
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.players.players import NAME, Player, profile_key

LISTING = Format("list of matches", 1)


class MatchList(StrEnum):
    SEATS = "seat#"
    LOBBIES = "lobby#"
    """Those that kept the player a seat or removed them, for erasure and renaming to find."""


class Listing(NamedTuple):
    position: int
    match_id: str

    @property
    def order(self) -> str:
        return f"{self.position:017}#{self.match_id}"


def check_name(player: Player) -> Write:
    """For a transaction: the player has not been erased or renamed since being read."""
    return Write(
        "ConditionCheck", PLAYERS, profile_key(player.id), f"{NAME} = :n", {":n": text(player.name)}
    )


def put_listing(player_id: str, stored: StoredMatch, of: MatchList = MatchList.SEATS) -> Write:
    item = LISTING.attribute | _key(player_id, Listing(stored.position, stored.id), of)
    return Write("Put", MATCHES, item | {EXPIRES: ttl(stored.deleted_at)})


def delete_listing(player_id: str, stored: StoredMatch) -> Write:
    listing = Listing(stored.position, stored.id)
    return Write("Delete", MATCHES, _key(player_id, listing, MatchList.SEATS))


def listed(
    db: Database,
    player_id: str,
    up_to: str | None = None,
    limit: int | None = None,
    of: MatchList = MatchList.SEATS,
) -> list[Listing]:
    """Newest first, beginning at the listing whose order is `up_to`."""
    values = {":p": text(player_id), ":a": text(of.value), ":z": text(of + (up_to or "~"))}
    condition = "pk = :p AND sk BETWEEN :a AND :z"
    items = db.query(MATCHES, condition, values, descending=True, limit=limit)
    orders = (LISTING.check(item)["sk"]["S"].split("#") for item in items)
    return [Listing(int(position), match_id) for _, position, match_id in orders]


def discard_many(db: Database, player_id: str, listings: Sequence[Listing], of: MatchList) -> None:
    db.delete_many(MATCHES, [_key(player_id, listing, of) for listing in listings])


def _key(player_id: str, listing: Listing, of: MatchList) -> Item:
    return key(player_id, of + listing.order)
