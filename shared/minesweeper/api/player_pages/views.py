"""What anyone may see of a player."""

from __future__ import annotations

from minesweeper.api.instants import instant
from minesweeper.api.player_pages import replies
from minesweeper.api.players.views import profile_view
from minesweeper.service.player_pages.pages import PublicProfile
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.outcomes import RankedWin


def page_view(page: PublicProfile) -> replies.PublicProfile:
    # Field by field, so that nothing added to one's own profile becomes public by itself.
    own = profile_view(page.profile)
    return {
        "id": own["id"],
        "name": own["name"],
        "created_at": own["created_at"],
        "stats": own["stats"],
        "ratings": own["ratings"],
        "bests": [
            {
                **win_view(best),
                "difficulty": leaderboard.difficulty.value,
                "mode": leaderboard.mode.value,
                "rank": rank,
                "total": total,
                "verified": best.verified,
            }
            for leaderboard, best, rank, total in page.bests
        ],
        "streak": page.daily.streak,
        "best_streak": page.daily.best_streak,
    }


def win_view(win: RankedWin | BestTime) -> replies.Win:
    return {
        "game_id": win.game_id,
        "time_ms": win.time_ms,
        "bbbv": win.bbbv,
        "finished_at": instant(win.finished_at),
    }
