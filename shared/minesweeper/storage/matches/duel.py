"""What only a rated duel's item holds, and the two lists that it can be in.

A match lists itself, so the write that starts or rates it also takes it off its list.
"""

from __future__ import annotations

import json
from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.match import Match
from minesweeper.engine.rules import Difficulty
from minesweeper.storage.dynamo.items import (
    TRUE,
    Item,
    listing,
    number,
    read_number,
    read_text,
    text,
    texts,
)
from minesweeper.storage.games.stored_game import Moderation, WinStatus

HELD_GROUP = "held"

_HOST_RATING = "a"
_MOVED_TO = "i"
_NOTE = "y"
_DOUBT = "z"
_SUSPICIONS = "ws"
_HELD = "wh"
_WIN_STATUS = "wm"
_REPLACED = "wr"


class RatingNote(StrEnum):
    NOT_PLAYED = "not_played"
    HELD = "held"
    INELIGIBLE = "ineligible"


class RatingChange(NamedTuple):
    points: int
    deviation: float
    refunded: bool = False


class Duel(NamedTuple):
    host_rating: int | None = None
    """Of the player who waits. None in a duel from release 1.1 that they have not renewed."""
    moved_to: str | None = None
    """The duel for which its player gave up this waiting place."""
    note: RatingNote | None = None
    moderation: Moderation = Moderation()
    """The review of the winner's game, and any ruling on it."""
    doubt: float = 0
    replaced: tuple[RatingChange, ...] = ()
    """Each seat's change before a ruling turned the duel round, for an undo to put back."""

    @property
    def overturned(self) -> bool:
        return self.moderation.status is WinStatus.REMOVED


def waiting_group(difficulty: Difficulty) -> str:
    return f"waiting#{difficulty}"


def duel_attributes(duel: Duel) -> Item:
    moderation = duel.moderation
    attributes = texts(
        {
            _MOVED_TO: duel.moved_to or "",
            _NOTE: duel.note.value if duel.note else "",
            _SUSPICIONS: ",".join(moderation.suspicions),
            _WIN_STATUS: moderation.status.value if moderation.status else "",
        }
    )
    if duel.host_rating is not None:
        attributes[_HOST_RATING] = number(duel.host_rating)
    if moderation.held:
        attributes[_HELD] = TRUE
    if duel.doubt:
        attributes[_DOUBT] = number(round(duel.doubt * 1000))
    if duel.replaced:
        attributes[_REPLACED] = text(json.dumps(duel.replaced, separators=(",", ":")))
    return attributes


def duel_listing(duel: Duel, match: Match, match_id: str, created_at: int) -> Item:
    """Never in a duel under way, so that a move writes no index."""
    if match.waiting and duel.host_rating is not None:
        # By when it lapses, so that places that nobody gave up are never read.
        order = f"{match.waits_until:013d}#{created_at}#{duel.host_rating}"
        return listing(waiting_group(match.difficulty), order)
    if duel.note is RatingNote.HELD:
        # In the order of the moderators' queue.
        order = f"{round(duel.doubt * 1000):04d}#{match.ended_at:013d}#{match_id}"
        return listing(HELD_GROUP, order)
    return {}


def duel_of(item: Item) -> Duel:
    note, status = read_text(item, _NOTE), read_text(item, _WIN_STATUS)
    suspicions = tuple(filter(None, read_text(item, _SUSPICIONS).split(",")))
    return Duel(
        read_number(item, _HOST_RATING) if _HOST_RATING in item else None,
        read_text(item, _MOVED_TO) or None,
        RatingNote(note) if note else None,
        Moderation(suspicions, WinStatus(status) if status else None, held=_HELD in item),
        read_number(item, _DOUBT) / 1000,
        tuple(RatingChange(*it) for it in json.loads(read_text(item, _REPLACED) or "[]")),
    )
