"""Working out one player's stats and best times afresh, from their counted games."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.service.backend import Backend
from minesweeper.service.scores.record_game import leaderboards_of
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
    stats, wanted = _scores_from(outcomes.load_all(db, player_id), now, banned=player.banned)
    current = best_times.load_all(db, player_id)
    changes = [
        Change(leaderboard, current.get(leaderboard), wanted.get(leaderboard))
        for leaderboard in sorted(current.keys() | wanted.keys())
        if current.get(leaderboard) != wanted.get(leaderboard) and not leaderboard.expired(now)
    ]
    if stats == stored_stats.stats and not changes:
        return False
    writes = best_times.changing(db, player_id, changes[:_CHANGES_AT_ONCE])
    db.transact(
        [players.check_unchanged(player), player_stats.replacing(stored_stats, stats), *writes]
    )
    return True


def _scores_from(
    counted: list[Outcome], now: int, *, banned: bool
) -> tuple[Stats, dict[Leaderboard, BestTime]]:
    stats: dict[tuple[Difficulty, Mode], Totals] = {}
    wanted: dict[Leaderboard, BestTime] = {}
    for outcome in sorted(counted, key=lambda outcome: outcome.as_best):
        line = (outcome.difficulty, outcome.mode)
        played, won, best_ms = stats.get(line, Totals())
        if outcome.rank_status is RankStatus.RANKED and not banned:
            best_ms = outcome.time_ms if best_ms is None else best_ms
            for leaderboard in leaderboards_of(outcome, now):
                wanted.setdefault(leaderboard, outcome.as_best)
        stats[line] = Totals(played + 1, won + (outcome.status is Status.WON), best_ms)
    return stats, wanted
