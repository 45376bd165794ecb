"""Working out one player's stats and best times afresh, from their counted games."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.scores.bests import bests_of
from minesweeper.service.scores.stats import stats_of
from minesweeper.storage.players import players
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.best_times import Change
from minesweeper.storage.scores.player_stats import Totals

# A change of one best takes up to eight of a transaction's hundred writes.
_CHANGES_AT_ONCE = 12


def repair_scores(backend: Backend, player_id: str) -> bool:
    """True if anything had to change."""
    return _repair(backend, player_id, read_games=True)


def clear_bests_if_banned(backend: Backend, player_id: str) -> None:
    """The part of a repair that needs none of their games."""
    _repair(backend, player_id, read_games=False)


def _repair(backend: Backend, player_id: str, *, read_games: bool) -> bool:
    repaired = False
    while backend.db.retry_on_conflict(lambda: _repair_some(backend, player_id, read_games)):
        repaired = True
    return repaired


def _repair_some(backend: Backend, player_id: str, read_games: bool) -> bool:
    db, now = backend.db, backend.clock()
    stored_stats = player_stats.load(db, player_id)
    if (player := players.load(db, player_id)) is None:
        return False
    if read_games:
        counted = outcomes.load_all(db, player_id)
        ranked = [win for win in counted if win.ranked and not player.banned]
        true_stats, wanted = stats_of(stored_stats, counted, ranked), bests_of(ranked)
    elif player.banned:
        totals = {key: Totals(it.played, it.won) for key, it in stored_stats.stats.items()}
        true_stats, wanted = stored_stats._replace(stats=totals), {}
    else:
        return False
    current = best_times.load_all(db, player_id)
    changes = [
        Change(leaderboard, current.get(leaderboard), wanted.get(leaderboard))
        for leaderboard in sorted(current.keys() | wanted.keys(), key=lambda key: key.name)
        if current.get(leaderboard) != wanted.get(leaderboard) and not leaderboard.expired(now)
    ]
    if true_stats == stored_stats and not changes:
        return False
    writes = best_times.change_writes(db, player_id, changes[:_CHANGES_AT_ONCE])
    db.transact([players.check_unchanged(player), player_stats.put_stats(true_stats), *writes])
    return True
