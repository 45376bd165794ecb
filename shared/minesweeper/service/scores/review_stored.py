"""Reviewing all stored wins again, under today's rules. It is safe while people play."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from minesweeper.engine.game import Status
from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.service.backend import Backend
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.service.scores.record_game import moderation_for, record
from minesweeper.service.scores.review_win import reviewed
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player


class NewVerdict(NamedTuple):
    game_id: str
    player: Player
    difficulty: Difficulty
    mode: Mode
    time_ms: int
    before: list[str]
    """The unranked reasons. A ruling or trust can leave them the same under a new verdict."""
    after: list[str]


class ReviewPlan(NamedTuple):
    wins_read: int
    verdicts: list[NewVerdict]
    """Fastest first, for each leaderboard."""
    damaged_games: list[str]


def plan_review(backend: Backend) -> ReviewPlan:
    """What a review would change. It writes nothing."""
    owners = {player.id: player for player in players.scan(backend.db) if not player.erased}
    wins_read, verdicts = 0, []
    damaged: list[str] = []
    for stored in games.scan(backend.db, damaged):
        if stored.player_id not in owners or not _can_rank(stored):
            continue
        wins_read += 1
        after = reviewed(stored, backend.hold_under)
        if after.moderation != stored.moderation:
            verdicts.append(_new_verdict(stored, after, owners[stored.player_id]))
    verdicts.sort(key=lambda verdict: (verdict.difficulty, verdict.mode, verdict.time_ms))
    return ReviewPlan(wins_read, verdicts, damaged)


def apply_review(backend: Backend, verdicts: Iterable[NewVerdict]) -> None:
    """Each game is read afresh, so a ruling made since the plan stays. Safe to run again."""
    # Slowest first, so that no win is promoted to a player's best only to be taken off next.
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.time_ms):
        backend.db.retry_on_conflict(partial(_store_verdict, backend, verdict.game_id))
        # The stream would do this too, but an operator should see the result at once.
        record(backend, verdict.player.id, verdict.game_id)


def _can_rank(stored: StoredGame) -> bool:
    is_preset = stored.difficulty is not Difficulty.CUSTOM
    return stored.game.status is Status.WON and is_preset and not stored.practice


def _new_verdict(before: StoredGame, after: StoredGame, player: Player) -> NewVerdict:
    return NewVerdict(
        before.id,
        player,
        before.difficulty,
        before.game.setup.mode,
        before.game.time_ms,
        unranked_reasons(before),
        unranked_reasons(after._replace(moderation=moderation_for(after, player))),
    )


def _store_verdict(backend: Backend, game_id: str) -> None:
    stored = games.load(backend.db, game_id)
    if stored and (after := reviewed(stored, backend.hold_under)) != stored:
        games.revise(backend.db, stored, after)
