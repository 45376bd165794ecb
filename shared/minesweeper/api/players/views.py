"""Sessions and profiles."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from minesweeper.api.instants import instant
from minesweeper.api.players import replies
from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.service.players.access_tokens import LIFETIME_SECONDS

if TYPE_CHECKING:
    from minesweeper.service.players.profiles import Profile
    from minesweeper.service.players.ratings import ShownRating
    from minesweeper.service.players.sessions import Session
    from minesweeper.storage.scores.player_stats import Stats


def session_view(session: Session) -> replies.Session:
    return {
        "player": {"id": session.player.id, "name": session.player.name},
        "access_token": session.access_token,
        "expires_in": LIFETIME_SECONDS,
        "refresh_token": session.refresh_token,
    }


def profile_view(profile: Profile) -> replies.Profile:
    player, stats, ratings, puzzles = profile
    return {
        "id": player.id,
        "name": player.name,
        "created_at": instant(player.created_at),
        "moderator": player.moderator,
        "banned": player.banned,
        "name_locked": player.name_locked,
        "stats": stats_view(stats),
        "ratings": ratings_view(ratings),
        "puzzles": {"rating": puzzles.rating, "solved": puzzles.solved, "tried": puzzles.tried},
    }


def stats_view(stats: Stats) -> list[replies.Stat]:
    return [
        {
            "difficulty": difficulty.value,
            "mode": mode.value,
            "played": totals.played,
            "won": totals.won,
            "best_ms": totals.best_ms,
            "best_bbbv_per_s": None if totals.best_speed is None else totals.best_speed / 1000,
        }
        for difficulty, mode in product(Difficulty, Mode)
        if (totals := stats.get((difficulty, mode)))
    ]


def ratings_view(ratings: list[ShownRating]) -> list[replies.PlayerRating]:
    return [rating_view(shown) for shown in ratings]


def rating_view(shown: ShownRating) -> replies.PlayerRating:
    difficulty, rating, held = shown
    return {
        "difficulty": difficulty.value,
        "rating": rating.shown,
        "matches": rating.matches,
        "held": held,
    }
