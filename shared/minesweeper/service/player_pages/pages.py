"""A player's public page. It takes the same reads however much they have played."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.daily.streaks import Progress, progress_of
from minesweeper.service.players.lookup import find_player
from minesweeper.service.players.profiles import Profile
from minesweeper.service.players.ratings import ratings_of
from minesweeper.storage.scores import best_times, outcomes, player_stats, rank_tree
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import Period
from minesweeper.storage.scores.outcomes import RankedWin

_ALL_TIME = [Leaderboard(*pair, Period.ALL, 0) for pair in product(PRESETS, Mode)]


class RankedBest(NamedTuple):
    leaderboard: Leaderboard
    best: BestTime
    rank: int
    total: int


class PublicProfile(NamedTuple):
    profile: Profile
    bests: list[RankedBest]
    daily: Progress


def page_of(backend: Backend, player_id: str) -> PublicProfile:
    db, player = backend.db, find_player(backend, player_id)
    stats = player_stats.load(db, player_id)
    bests = best_times.load(db, player_id, _ALL_TIME)
    ranks = rank_tree.read_many(db, {key: [best.score] for key, best in bests.items()})
    ranked = [
        RankedBest(key, best, ranks[key].places[best.score].better + 1, ranks[key].total)
        for key in _ALL_TIME
        if (best := bests.get(key))
    ]
    progress = progress_of(backend, player, stats, backend.clock())
    return PublicProfile(
        Profile(player, stats.stats, ratings_of(backend, player)), ranked, progress
    )


def wins_of(
    backend: Backend,
    player_id: str,
    difficulty: Difficulty,
    mode: Mode,
    limit: int,
    cursor: str | None,
) -> tuple[list[RankedWin], str | None]:
    """Ranked wins, newest first, and the cursor of the next page."""
    scope = f"wins#{player_id}#{difficulty}#{mode}"
    before = read_cursor(scope, cursor, r"\d{13}#\w{1,40}") if cursor else None
    if find_player(backend, player_id).banned:
        return [], None
    found = outcomes.ranked_wins(backend.db, player_id, difficulty, mode, limit + 1, before)
    more = len(found) > limit
    return found[:limit], write_cursor(scope, found[limit - 1].position) if more else None
