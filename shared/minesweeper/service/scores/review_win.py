"""The review of one win: its suspicions, and whether it waits for a moderator."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.service.hold_times import HoldTimes
from minesweeper.storage.games.stored_game import StoredGame


def reviewed(stored: StoredGame, hold_under: HoldTimes) -> StoredGame:
    """The game with the review's verdict, if it is a win. A ruling on it stays."""
    game = stored.game
    if game.status is not Status.WON:
        return stored
    # Imported here so that a cold start pays for the review only when it is needed.
    from minesweeper.engine.review.holds import hold_reasons
    from minesweeper.engine.review.suspicions import review

    limit_ms = 0 if stored.practice else hold_under.of(stored.difficulty)
    held = limit_ms > 0 and (game.time_ms < limit_ms or bool(hold_reasons(game)))
    suspicions = tuple(map(str, review(game)))
    return stored._replace(moderation=stored.moderation._replace(suspicions=suspicions, held=held))
