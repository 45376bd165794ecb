"""Turning a finished game into stats, best times and rank counters.

Recording does not apply an event: it makes the scores agree with the game as it is stored now.
So repeats, reorderings and later rulings all take the same path, and end in the same place.
"""

from __future__ import annotations

from functools import cache

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.flag_use import placed_a_flag
from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.scores.bests import best_changes
from minesweeper.service.scores.eligibility import (
    awaits_ruling,
    counts_for_streak,
    is_held,
    unranked_reasons,
)
from minesweeper.service.scores.queued_wins import queue_writes
from minesweeper.service.scores.stats import stats_with
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import Moderation, StoredGame, WinStatus
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores import best_times, outcomes, player_stats
from minesweeper.storage.scores.outcomes import Outcome, RankStatus
from minesweeper.storage.scores.rank_tree import Attempts


def record(backend: Backend, player_id: str, game_id: str) -> None:
    attempts = Attempts()
    backend.db.retry_on_conflict(lambda: _record(backend, player_id, game_id, attempts))


def outcome_of(stored: StoredGame) -> Outcome:
    if not unranked_reasons(stored):
        rank_status = RankStatus.RANKED
    elif is_held(stored):
        rank_status = RankStatus.HELD
    else:
        rank_status = RankStatus.FLAGGED if awaits_ruling(stored) else RankStatus.UNRANKED
    won = stored.game.status is Status.WON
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
        bbbv(stored.game.board) if won else None,
        stored.moderation.status is WinStatus.APPROVED,
        stored.daily,
        counts_for_streak(stored),
        won and stored.daily is None and not placed_a_flag(stored.game),
    )


def moderation_for(stored: StoredGame, player: Player) -> Moderation:
    """The game's moderation, with its copies from the player brought up to date."""
    # Trust matters only to a held win, so no other game is written again for it.
    trusted = player.trusted if stored.moderation.held else stored.moderation.trusted
    return stored.moderation._replace(banned=player.banned, trusted=trusted)


def _record(backend: Backend, player_id: str, game_id: str, attempts: Attempts) -> None:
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
    other_wins = cache(lambda: _other_wins(db, outcome))
    changes = []
    if outcome.ranked or (counted and counted.ranked):
        changes = best_changes(db, player, outcome, other_wins, backend.clock())
    stats = stats_with(stored_stats, outcome, counted is None, changes, other_wins)
    db.transact(
        [
            players.check_unchanged(player),
            player_stats.put_stats(stats),
            outcomes.put_outcome(outcome),
            *queue_writes(db, stored, outcome, counted),
            *best_times.change_writes(db, player_id, changes, attempts),
        ]
    )


def _other_wins(db: Database, outcome: Outcome) -> list[Outcome]:
    """The player's other ranked wins at this difficulty and mode. Read only when a best is lost."""
    wins = outcomes.wins_by_time(db, outcome.player_id, outcome.difficulty, outcome.mode)
    return [win for win in wins if win.ranked and win.game_id != outcome.game_id]
