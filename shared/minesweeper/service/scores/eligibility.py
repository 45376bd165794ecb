"""Whether a finished game ranks."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.engine.rules import Difficulty
from minesweeper.storage.games.stored_game import Ruling, StoredGame

SLOWEST_RANKED_MS = 4 * 60 * 60 * 1000


def unranked_reasons(stored: StoredGame) -> list[str]:
    suspicions, ruling, banned, _ = stored.moderation
    applies = {
        "lost": stored.game.status is Status.LOST,
        "practice": stored.practice,
        "custom_board": stored.difficulty is Difficulty.CUSTOM,
        **dict.fromkeys(suspicions, ruling is not Ruling.APPROVED),
        "too_slow": stored.game.time_ms > SLOWEST_RANKED_MS,
        "removed": banned or ruling is Ruling.REMOVED,
    }
    return [reason for reason, does in applies.items() if does]


def awaits_ruling(stored: StoredGame) -> bool:
    """True for a win that only the review's suspicions keep off the leaderboards."""
    reasons = unranked_reasons(stored)
    return bool(reasons) and set(reasons) <= set(stored.moderation.suspicions)
