"""A player's attempt at today's challenge, and their days won in a row."""

from __future__ import annotations

from itertools import count, groupby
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


class Progress(NamedTuple):
    today: int
    attempt: StoredGame | None
    won_days: frozenset[int]

    @property
    def streak(self) -> int:
        """Yesterday's streak stands for as long as today can still be won."""
        undecided = not self.attempt or not (self.attempt.game.finished or self.attempt.abandoned)
        last = self.today - undecided
        return next(length for length in count() if last - length not in self.won_days)

    @property
    def best_streak(self) -> int:
        runs = groupby(day - index for index, day in enumerate(sorted(self.won_days)))
        return max((len(list(run)) for _, run in runs), default=0)


def attempt_id(player: Player, day: int) -> str:
    """One id for each player and day, so the game's own conditional write allows one attempt."""
    # On the day that a player gets their secret, they may already have made their attempt.
    if not player.id_secret or day <= player.id_secret_added_at // DAY_MS:
        return derived_id(f"daily|{day}|{player.id}")
    return own_id(player, "daily", str(day))


def progress_of(backend: Backend, player: Player, stats: PlayerStats, now: int) -> Progress:
    today = now // DAY_MS
    attempt = games.load(backend.db, attempt_id(player, today))
    # Today is read from the game, since the stats follow a moment later.
    won_days = stats.won_days - {today}
    if attempt and counts_for_streak(attempt):
        won_days |= {today}
    return Progress(today, attempt, frozenset() if player.banned else won_days)


def own_progress(backend: Backend, player_id: str, now: int) -> Progress:
    player = load_caller(backend, player_id)
    return progress_of(backend, player, player_stats.load(backend.db, player_id), now)
