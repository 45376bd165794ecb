"""The daily challenge as a player sees it."""

from __future__ import annotations

from minesweeper.api.daily import replies
from minesweeper.api.daily.requests import DailyQuery
from minesweeper.api.instants import date_of, instant, start_of
from minesweeper.engine import daily
from minesweeper.service.daily.streaks import Progress
from minesweeper.service.scores.leaderboards import LeaderboardChoice
from minesweeper.storage.scores.leaderboard import DAY_MS
from minesweeper.storage.scores.leaderboard_kinds import DAILY_CHALLENGE, Period

_CALENDAR_DAYS = 400


def daily_choice(asked: DailyQuery) -> LeaderboardChoice:
    on = start_of(asked.on) if asked.on else None
    return LeaderboardChoice(daily.DIFFICULTY, daily.MODE, Period.DAILY, on, DAILY_CHALLENGE)


def daily_view(progress: Progress, now: int) -> replies.Daily:
    today, attempt = progress.today, progress.attempt
    recent = range(today - _CALENDAR_DAYS + 1, today + 1)
    return {
        "date": date_of(today),
        "now": instant(now),
        "ends_at": instant((today + 1) * DAY_MS),
        "played": attempt is not None,
        "game_id": attempt.id if attempt and not attempt.abandoned else None,
        "streak": progress.streak,
        "best_streak": progress.best_streak,
        "won_dates": [date_of(day) for day in recent if day in progress.won_days],
    }
