"""Turning a finished game into stats, best times and rank counters.

Recording does not apply an event: it makes the scores agree with the game as it is stored now.
So repeats, reorderings and later rulings all take the same path, and end in the same place.
"""

from __future__ import annotations

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.moderation.queued_wins import queue_changes
from minesweeper.service.scores.eligibility import awaits_ruling, is_held, unranked_reasons
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import Moderation, Ruling, StoredGame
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
        stored.moderation.ruling is Ruling.APPROVED,
    )


def moderation_for(stored: StoredGame, player: Player) -> Moderation:
    """The game's moderation, with its copies from the player brought up to date."""
    # Trust matters only to a held win, so no other game is written again for it.
    trusted = player.trusted if stored.moderation.held else stored.moderation.trusted
    return stored.moderation._replace(banned=player.banned, trusted=trusted)


def leaderboards_of(outcome: Outcome, now: int) -> list[Leaderboard]:
    leaderboards = (
        Leaderboard.at(outcome.difficulty, outcome.mode, period, outcome.finished_at)
        for period in Period
    )
    return [leaderboard for leaderboard in leaderboards if not leaderboard.expired(now)]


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
        stored = games.moderate(db, stored, moderation)
    if stored.practice:
        return

    outcome = outcome_of(stored)
    counted = outcomes.load_counted(db, outcome)
    if counted == outcome:
        return
    line = (outcome.difficulty, outcome.mode)
    played, won, best_ms = stored_stats.stats.get(line, Totals())
    if counted is None:
        played, won = played + 1, won + (outcome.status is Status.WON)

    changes = []
    was_ranked = counted is not None and counted.rank_status is RankStatus.RANKED
    if was_ranked or outcome.rank_status is RankStatus.RANKED:
        leaderboards = leaderboards_of(outcome, backend.clock())
        current = best_times.load(db, player_id, leaderboards)
        for leaderboard in leaderboards:
            best = (
                None
                if player.banned
                else _best_with(db, leaderboard, current.get(leaderboard), outcome)
            )
            changes.append(Change(leaderboard, current.get(leaderboard), best))
            if leaderboard.period is Period.ALL:
                best_ms = best.time_ms if best else None
    db.transact(
        [
            players.check_unchanged(player),
            player_stats.replacing(
                stored_stats, {**stored_stats.stats, line: Totals(played, won, best_ms)}
            ),
            outcomes.saving(outcome),
            *queue_changes(db, stored, outcome, counted),
            *best_times.changing(db, player_id, changes),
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
    others = (
        win.as_best
        for win in outcomes.wins_by_time(
            db, outcome.player_id, leaderboard.difficulty, leaderboard.mode
        )
        if win.rank_status is RankStatus.RANKED
        and win.game_id != outcome.game_id
        and leaderboard.covers(win.finished_at)
    )
    return next(others, None)
