"""Ids that a player's request always leads to again, and that nobody else can work out.

The secret is in the profile, so that a rotation of the signing key changes none of them.
"""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.ids import derived_id, new_id
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player


def load_with_id_secret(backend: Backend, player_id: str) -> Player:
    def attempt() -> Player:
        player = load_caller(backend, player_id)
        if player.id_secret:
            return player
        write = players.update_id_secret(player_id, new_id(), backend.clock())
        return players.player_of(backend.db.write(write))

    return backend.db.retry_on_conflict(attempt)


def own_id(player: Player, kind: str, key: str) -> str:
    return derived_id(f"{kind}|{player.id_secret}|{key}")
