"""The moderator role."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.players.players import Player


def require_moderator(backend: Backend, player_id: str) -> Player:
    """Reads the profile and not the token, so that taking the role away works at once."""
    player = load_caller(backend, player_id)
    if not player.moderator:
        raise Forbidden("Only a moderator may do this.")
    return player
