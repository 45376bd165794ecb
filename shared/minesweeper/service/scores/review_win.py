"""The review of a win, solo or in a duel: its suspicions, and whether it is held."""

from __future__ import annotations

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game, Status
from minesweeper.engine.rules import PRESETS
from minesweeper.service.hold_times import HoldTimes
from minesweeper.storage.games.stored_game import Moderation, StoredGame

# 3BV a second, on Beginner, Intermediate and Expert.
_HELD_SPEEDS = dict(zip(PRESETS.values(), (6, 4.5, 3.5), strict=True))


def reviewed(stored: StoredGame, hold_under: HoldTimes) -> StoredGame:
    """The game with the review's verdict, if it is a win. A ruling on it stays."""
    if stored.game.status is not Status.WON:
        return stored
    limit_ms = 0 if stored.practice else hold_time(stored.game, hold_under.of(stored.difficulty))
    return stored._replace(moderation=with_verdict(stored.moderation, stored.game, limit_ms))


def hold_time(win: Game, limit_ms: int) -> int:
    """For a solo win on a preset: the operator's limit, raised to cover a high 3BV/s."""
    if not limit_ms:
        return 0
    return max(limit_ms, int(bbbv(win.board) * 1000 / _HELD_SPEEDS[win.setup.size]) + 1)


def with_verdict(moderation: Moderation, game: Game, limit_ms: int) -> Moderation:
    """A limit of 0 holds nothing."""
    # Imported here so that a cold start pays for the review only when it is needed.
    from minesweeper.engine.review.holds import hold_reasons
    from minesweeper.engine.review.suspicions import review

    held = limit_ms > 0 and (game.time_ms < limit_ms or bool(hold_reasons(game)))
    return moderation._replace(suspicions=tuple(map(str, review(game))), held=held)
