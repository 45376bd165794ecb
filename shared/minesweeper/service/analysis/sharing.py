"""Making a finished game's replay and analysis public, or private again."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.errors import GameInProgress
from minesweeper.service.games.play import resume
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame


def set_shared(backend: Backend, player_id: str, game_id: str, shared: bool) -> StoredGame:
    def attempt() -> StoredGame:
        stored = resume(backend, player_id, game_id)
        if not stored.game.finished:
            raise GameInProgress("A game cannot be shared until it has ended.")
        if stored.shared == shared:
            return stored
        return games.revise(backend.db, stored, stored._replace(shared=shared))

    return backend.db.retry_on_conflict(attempt)
