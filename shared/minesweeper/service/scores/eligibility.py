"""Whether a finished game ranks."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.engine.rules import Difficulty
from minesweeper.storage.games.stored_game import Moderation, StoredGame, WinStatus

SLOWEST_RANKED_MS = 4 * 60 * 60 * 1000
HELD = "held"


def objections(moderation: Moderation) -> list[str]:
    """What the review has against a win, solo or in a duel.

    Approval sets all of it aside, and trust in the player only a hold.
    """
    if moderation.status is WinStatus.APPROVED:
        return []
    return list(moderation.suspicions) or [HELD] * (moderation.held and not moderation.trusted)


def unranked_reasons(stored: StoredGame) -> list[str]:
    moderation = stored.moderation
    against = objections(moderation)
    applies = {
        "lost": stored.game.status is Status.LOST,
        "practice": stored.practice,
        "custom_board": stored.difficulty is Difficulty.CUSTOM,
        "assisted": stored.assisted,
        **{reason: reason != HELD for reason in against},
        "too_slow": stored.game.time_ms > SLOWEST_RANKED_MS,
        "removed": moderation.banned or moderation.status is WinStatus.REMOVED,
    }
    # A hold is a reason only where there is no other.
    return [reason for reason, does in applies.items() if does] or against


def is_held(stored: StoredGame) -> bool:
    return unranked_reasons(stored) == [HELD]


def awaits_ruling(stored: StoredGame) -> bool:
    """True for a win that only the review's suspicions, or a hold, keep off the leaderboards."""
    reasons = unranked_reasons(stored)
    return bool(reasons) and set(reasons) <= {HELD, *stored.moderation.suspicions}


def counts_for_streak(stored: StoredGame) -> bool:
    """A daily win counts even if it is slow or held, but not while it is flagged or removed."""
    won_daily = stored.daily is not None and stored.game.status is Status.WON
    return won_daily and set(unranked_reasons(stored)) <= {HELD, "too_slow"}
