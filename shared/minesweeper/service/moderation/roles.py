"""The moderator role."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, player_erased
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player


def require_moderator(backend: Backend, player_id: str) -> Player:
    """Reads the profile and not the token, so that taking the role away works at once."""
    player = players.load(backend.db, player_id)
    if player is None:
        raise player_erased()
    if not player.moderator:
        raise Forbidden("Only a moderator may do this.")
    return player
