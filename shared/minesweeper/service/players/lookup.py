"""Loading a player who must exist."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound, player_erased
from minesweeper.service.ids import is_id
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player


def load_caller(backend: Backend, player_id: str) -> Player:
    """The holder of an access token, which can outlive its player."""
    if (player := players.load(backend.db, player_id)) is None:
        raise player_erased()
    return player


def find_player(backend: Backend, player_id: str) -> Player:
    """By an id that someone gave."""
    player = players.load(backend.db, player_id) if is_id(player_id) else None
    if player is None:
        raise NotFound("There is no player with that id.")
    return player
