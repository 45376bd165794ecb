"""Refusals that come with the game."""

from __future__ import annotations

from minesweeper.service.errors import Refusal
from minesweeper.storage.games.stored_game import StoredGame


class GameConflict(Refusal):
    """Carries the game as it is, so that a client can catch up without another request."""

    def __init__(self, message: str, current: StoredGame, now: int) -> None:
        super().__init__(message)
        self.current = current
        self.now = now


class VersionConflict(GameConflict):
    def __init__(
        self, message: str, current: StoredGame, now: int, matched: int | None = None
    ) -> None:
        super().__init__(message, current, now)
        self.matched = matched


class GameOver(GameConflict):
    pass
