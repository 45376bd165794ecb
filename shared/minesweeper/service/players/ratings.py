"""A player's ratings, and which of them stay off the ladder.

A hold is worked out on reading, so it follows trust and `hold_under` at once, and covers ratings
that were stored before there were holds.
"""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.matches import ratings
from minesweeper.storage.matches.ratings import LadderEntry, Rating
from minesweeper.storage.players.players import Player


class ShownRating(NamedTuple):
    difficulty: Difficulty
    rating: Rating
    held: bool


def ratings_of(backend: Backend, player: Player) -> list[ShownRating]:
    return [
        ShownRating(difficulty, it, is_held(backend, player, difficulty, it))
        for difficulty, it in ratings.load_all(backend.db, player.id).items()
    ]


def is_held(
    backend: Backend, player: Player, difficulty: Difficulty, rating: Rating | LadderEntry
) -> bool:
    if rating.status:
        return rating.status is WinStatus.REMOVED
    return rating.reached_hold and backend.hold_under.of(difficulty) > 0 and not player.trusted
