"""A player's own profile."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.errors import player_erased
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player, PlayerGone
from minesweeper.storage.scores import player_stats
from minesweeper.storage.scores.player_stats import Stats


class Profile(NamedTuple):
    player: Player
    stats: Stats


def profile_of(backend: Backend, player_id: str) -> Profile:
    player = players.load(backend.db, player_id)
    if player is None:
        raise player_erased()
    return Profile(player, player_stats.load(backend.db, player_id).stats)


def rename(backend: Backend, player_id: str, name: str) -> Profile:
    stats = player_stats.load(backend.db, player_id).stats
    try:
        return Profile(players.rename(backend.db, player_id, name), stats)
    except PlayerGone:
        raise player_erased() from None


def erase(backend: Backend, player_id: str) -> None:
    players.erase(backend.db, player_id)
