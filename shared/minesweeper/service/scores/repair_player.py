"""Working out one player's stats and best times afresh, from their counted games."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.scores.record_game import best_speed_of
from minesweeper.storage.players import players
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.best_times import BestTime, Change
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.outcomes import Outcome, RankStatus
from minesweeper.storage.scores.player_stats import Stats, Totals

# A change of one best takes up to eight of a transaction's hundred writes.
_CHANGES_AT_ONCE = 12


def repair_scores(backend: Backend, player_id: str) -> bool:
    """True if anything had to change."""
    repaired = False
    while backend.db.retry_on_conflict(lambda: _repair_some(backend, player_id)):
        repaired = True
    return repaired


def _repair_some(backend: Backend, player_id: str) -> bool:
    db, now = backend.db, backend.clock()
    stored_stats = player_stats.load(db, player_id)
    if (player := players.load(db, player_id)) is None:
        return False
    counted = outcomes.load_all(db, player_id)
    ranked = [win for win in counted if win.rank_status is RankStatus.RANKED and not player.banned]
    true_stats = stored_stats._replace(
        stats=_stats_from(counted, ranked),
        won_days=frozenset(o.daily for o in counted if o.daily is not None and o.in_streak),
    )
    wanted = _bests_from(ranked)
    current = best_times.load_all(db, player_id)
    changes = [
        Change(leaderboard, current.get(leaderboard), wanted.get(leaderboard))
        for leaderboard in sorted(current.keys() | wanted.keys())
        if current.get(leaderboard) != wanted.get(leaderboard) and not leaderboard.expired(now)
    ]
    if true_stats == stored_stats and not changes:
        return False
    writes = best_times.change_writes(db, player_id, changes[:_CHANGES_AT_ONCE])
    db.transact([players.check_unchanged(player), player_stats.put_stats(true_stats), *writes])
    return True


def _stats_from(counted: list[Outcome], ranked: list[Outcome]) -> Stats:
    stats = {}
    for stats_key in {outcome.stats_key for outcome in counted}:
        if stats_key is not None:
            played = [outcome for outcome in counted if outcome.stats_key == stats_key]
            wins = [win for win in ranked if win.stats_key == stats_key]
            won = sum(outcome.status is Status.WON for outcome in played)
            best_ms = min((win.time_ms for win in wins), default=None)
            stats[stats_key] = Totals(len(played), won, best_ms, best_speed_of(wins))
    return stats


def _bests_from(ranked: list[Outcome]) -> dict[Leaderboard, BestTime]:
    slowest_first = sorted(ranked, key=lambda win: win.as_best.position, reverse=True)
    return {leaderboard: win.as_best for win in slowest_first for leaderboard in win.leaderboards}
