"""A player's own profile."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, player_erased
from minesweeper.service.players.lookup import load_caller
from minesweeper.service.players.ratings import ShownRating, ratings_of
from minesweeper.service.players.refused_names import check_allowed
from minesweeper.storage.players import renames
from minesweeper.storage.players.players import Player, PlayerGone
from minesweeper.storage.players.renames import NameLocked
from minesweeper.storage.puzzles import progress
from minesweeper.storage.puzzles.progress import Progress
from minesweeper.storage.scores import player_stats
from minesweeper.storage.scores.player_stats import Stats


class Profile(NamedTuple):
    player: Player
    stats: Stats
    ratings: list[ShownRating]
    puzzles: Progress = Progress()
    """Read only for the player themselves."""


def profile_of(backend: Backend, player_id: str) -> Profile:
    player = load_caller(backend, player_id)
    stats = player_stats.load(backend.db, player_id).stats
    return _profile(backend, player, stats)


def rename(backend: Backend, player_id: str, name: str) -> Profile:
    check_allowed(backend, name)
    stats = player_stats.load(backend.db, player_id).stats
    try:
        player = renames.rename(backend.db, player_id, name)
    except PlayerGone:
        raise player_erased() from None
    except NameLocked:
        raise Forbidden("A moderator has set your name, so you cannot change it.") from None
    return _profile(backend, player, stats)


def _profile(backend: Backend, player: Player, stats: Stats) -> Profile:
    # A ban suspends the role, so a client must not offer the moderators' screen.
    shown = player._replace(moderator=player.may_moderate)
    return Profile(shown, stats, ratings_of(backend, player), progress.load(backend.db, player.id))
