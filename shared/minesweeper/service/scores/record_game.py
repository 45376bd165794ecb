"""Turning a finished game into stats, best times and rank counters.

Recording does not apply an event: it makes the scores agree with the game as it is stored now.
So repeats, reorderings and later rulings all take the same path, and end in the same place.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.scores.eligibility import (
    awaits_ruling,
    counts_for_streak,
    is_held,
    unranked_reasons,
)
from minesweeper.service.scores.queued_wins import queue_writes
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import Moderation, StoredGame, WinStatus
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.best_times import BestTime, Change
from minesweeper.storage.scores.leaderboard import Leaderboard, Period
from minesweeper.storage.scores.outcomes import Outcome, RankStatus
from minesweeper.storage.scores.player_stats import Totals


def record(backend: Backend, player_id: str, game_id: str) -> None:
    backend.db.retry_on_conflict(lambda: _record(backend, player_id, game_id))


def outcome_of(stored: StoredGame) -> Outcome:
    if not unranked_reasons(stored):
        rank_status = RankStatus.RANKED
    elif is_held(stored):
        rank_status = RankStatus.HELD
    else:
        rank_status = RankStatus.FLAGGED if awaits_ruling(stored) else RankStatus.UNRANKED
    return Outcome(
        stored.player_id,
        stored.difficulty,
        stored.game.setup.mode,
        stored.game.status,
        stored.game.time_ms,
        stored.finished_at,
        stored.id,
        rank_status,
        stored.moderation.revision,
        bbbv(stored.game.board) if stored.game.status is Status.WON else None,
        stored.moderation.status is WinStatus.APPROVED,
        stored.daily,
        counts_for_streak(stored),
    )


def moderation_for(stored: StoredGame, player: Player) -> Moderation:
    """The game's moderation, with its copies from the player brought up to date."""
    # Trust matters only to a held win, so no other game is written again for it.
    trusted = player.trusted if stored.moderation.held else stored.moderation.trusted
    return stored.moderation._replace(banned=player.banned, trusted=trusted)


def best_speed_of(wins: Iterable[Outcome]) -> int | None:
    """3BV in 1,000 s. None if a win's 3BV is unknown, as that one may be the best."""
    speeds = []
    for win in wins:
        if win.bbbv is None:
            return None
        speeds.append(win.bbbv * 1_000_000 // max(1, win.time_ms))
    return max(speeds, default=None)


def _record(backend: Backend, player_id: str, game_id: str) -> None:
    db = backend.db
    # The stats are read first, so that the condition on their revision covers all later reads.
    stored_stats = player_stats.load(db, player_id)
    player = players.load_even_if_erased(db, player_id)
    stored = games.load(db, game_id)
    if player is None or stored is None or not stored.game.finished:
        return
    if player.erased:
        games.discard(db, game_id)
        return
    if (moderation := moderation_for(stored, player)) != stored.moderation:
        stored = games.revise(db, stored, stored._replace(moderation=moderation))
    if stored.practice:
        return

    outcome = outcome_of(stored)
    counted = outcomes.load_counted(db, outcome)
    if counted == outcome:
        return
    changes = []
    was_ranked = counted is not None and counted.rank_status is RankStatus.RANKED
    if was_ranked or outcome.rank_status is RankStatus.RANKED:
        leaderboards = [kept for kept in outcome.leaderboards if not kept.expired(backend.clock())]
        current = best_times.load(db, player_id, leaderboards)
        for leaderboard in leaderboards:
            before = current.get(leaderboard)
            best = None if player.banned else _best_with(db, leaderboard, before, outcome)
            changes.append(Change(leaderboard, before, best))

    if outcome.daily is not None:
        day, days = {outcome.daily}, stored_stats.won_days
        stored_stats = stored_stats._replace(
            won_days=days | day if outcome.in_streak else days - day
        )
    else:
        stats_key = (outcome.difficulty, outcome.mode)
        totals = _totals_with(
            db, stored_stats.stats.get(stats_key, Totals()), outcome, counted, changes
        )
        stored_stats = stored_stats._replace(stats={**stored_stats.stats, stats_key: totals})
    db.transact(
        [
            players.check_unchanged(player),
            player_stats.put_stats(stored_stats),
            outcomes.put_outcome(outcome),
            *queue_writes(db, stored, outcome, counted),
            *best_times.change_writes(db, player_id, changes),
        ]
    )


def _best_with(
    db: Database, leaderboard: Leaderboard, current: BestTime | None, outcome: Outcome
) -> BestTime | None:
    """The player's best on this leaderboard, once `outcome` is taken into account."""
    if outcome.rank_status is RankStatus.RANKED:
        # The same win replaces itself, as its details may have changed.
        beaten = current is not None and current.position < outcome.as_best.position
        return current if beaten else outcome.as_best
    if current is None or current.game_id != outcome.game_id:
        return current
    others = (win.as_best for win in _other_wins(db, outcome) if leaderboard in win.leaderboards)
    return next(others, None)


def _totals_with(
    db: Database, totals: Totals, outcome: Outcome, counted: Outcome | None, changes: list[Change]
) -> Totals:
    """`counted` is how the same game was counted before, and `changes` are to the best times."""
    played, won, best_ms, speed = totals
    if counted is None:
        played, won = played + 1, won + (outcome.status is Status.WON)
    if not changes:
        return Totals(played, won, best_ms, speed)
    best = next(change.after for change in changes if change.leaderboard.period is Period.ALL)
    if best is None:
        return Totals(played, won)
    own_speed = best_speed_of([outcome]) or 0
    if outcome.rank_status is not RankStatus.RANKED:
        if speed == own_speed:
            speed = best_speed_of(win for win in _other_wins(db, outcome) if win.daily is None)
    elif best_ms is None or speed is not None:
        speed = max(speed or 0, own_speed)
    return Totals(played, won, best.time_ms, speed)


def _other_wins(db: Database, outcome: Outcome) -> Iterator[Outcome]:
    """The player's other ranked wins at this difficulty and mode, fastest first."""
    for win in outcomes.wins_by_time(db, outcome.player_id, outcome.difficulty, outcome.mode):
        if win.rank_status is RankStatus.RANKED and win.game_id != outcome.game_id:
            yield win
