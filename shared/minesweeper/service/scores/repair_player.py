"""Working out one player's stats and best times afresh, from their counted games."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.service.backend import Backend
from minesweeper.service.scores.record_game import boards_of
from minesweeper.storage.players import players
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.best_times import Best, Change
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.outcomes import Outcome, Standing
from minesweeper.storage.scores.player_stats import Stats, Tally

# A change of one best takes up to eight of a transaction's hundred writes.
_CHANGES_AT_ONCE = 12


def mend_scores(backend: Backend, player_id: str) -> bool:
    """True if anything had to change."""
    mended = False
    while backend.db.until_unopposed(lambda: _mend_some(backend, player_id)):
        mended = True
    return mended


def _mend_some(backend: Backend, player_id: str) -> bool:
    db, now = backend.db, backend.clock()
    ledger = player_stats.load(db, player_id)
    if (player := players.load(db, player_id)) is None:
        return False
    stats, wanted = _scores_from(outcomes.load_all(db, player_id), now, banned=player.banned)
    held = best_times.load_all(db, player_id)
    changes = [
        Change(board, held.get(board), wanted.get(board))
        for board in sorted(held.keys() | wanted.keys())
        if held.get(board) != wanted.get(board) and not board.expired(now)
    ]
    if stats == ledger.stats and not changes:
        return False
    writes = best_times.changing(db, player_id, changes[:_CHANGES_AT_ONCE])
    db.transact([players.still_standing(player), player_stats.replacing(ledger, stats), *writes])
    return True


def _scores_from(
    counted: list[Outcome], now: int, *, banned: bool
) -> tuple[Stats, dict[Leaderboard, Best]]:
    stats: dict[tuple[Difficulty, Mode], Tally] = {}
    wanted: dict[Leaderboard, Best] = {}
    for outcome in sorted(counted, key=lambda outcome: outcome.as_best):
        line = (outcome.difficulty, outcome.mode)
        played, won, best_ms = stats.get(line, Tally())
        if outcome.standing is Standing.RANKED and not banned:
            best_ms = outcome.time_ms if best_ms is None else best_ms
            for board in boards_of(outcome, now):
                wanted.setdefault(board, outcome.as_best)
        stats[line] = Tally(played + 1, won + (outcome.status is Status.WON), best_ms)
    return stats, wanted
