"""A player's attempt at today's challenge, and their days won in a row."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.ids import derived_id
from minesweeper.service.players.lookup import load_caller
from minesweeper.service.players.own_ids import own_id
from minesweeper.service.scores.eligibility import counts_for_streak
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores import player_stats
from minesweeper.storage.scores.leaderboard import DAY_MS
from minesweeper.storage.scores.player_stats import PlayerStats

# An attempt that is left alone expires within so many days. It bounds the reads for one streak.
_MAX_UNDECIDED_DAYS = 8


class Progress(NamedTuple):
    today: int
    attempt: StoredGame | None
    won_days: frozenset[int]
    streak: int

    @property
    def best_streak(self) -> int:
        runs = groupby(day - index for index, day in enumerate(sorted(self.won_days)))
        return max([self.streak, *(len(list(run)) for _, run in runs)])


def attempt_id(player: Player, day: int) -> str:
    """One id for each player and day, so the game's own conditional write allows one attempt."""
    # On the day that a player gets their secret, they may already have made their attempt.
    if not player.id_secret or day <= player.id_secret_added_at // DAY_MS:
        return derived_id(f"daily|{day}|{player.id}")
    return own_id(player, "daily", str(day))


def progress_of(backend: Backend, player: Player, stats: PlayerStats, now: int) -> Progress:
    today = now // DAY_MS
    attempt = games.load(backend.db, attempt_id(player, today))
    if player.banned:
        return Progress(today, attempt, frozenset(), 0)
    won_days = set(stats.won_days - {today})
    streak, day = 0, today
    # Back to the first day that is lost. One that can still be won neither counts nor ends it.
    for _ in range(1 + _MAX_UNDECIDED_DAYS):
        game = attempt if day == today else games.load(backend.db, attempt_id(player, day))
        if game and counts_for_streak(game):
            # Read from the game, since the stats follow a moment later.
            won_days.add(day)
        elif _is_undecided(game, now) if game else day == today:
            day -= 1
        else:
            break
        while day in won_days:
            streak, day = streak + 1, day - 1
    return Progress(today, attempt, frozenset(won_days), streak)


def _is_undecided(attempt: StoredGame, now: int) -> bool:
    return not (attempt.game.finished or attempt.expired(now))


def own_progress(backend: Backend, player_id: str, now: int) -> Progress:
    player = load_caller(backend, player_id)
    return progress_of(backend, player, player_stats.load(backend.db, player_id), now)
