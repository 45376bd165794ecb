"""What the routes for the daily challenge answer."""

from typing_extensions import TypedDict

from minesweeper.api.replies import ServerTime


class Daily(TypedDict):
    """Today's challenge, for the caller."""

    date: str
    """Today, in UTC."""
    now: ServerTime
    ends_at: str
    """The next midnight in UTC, when another challenge begins."""
    played: bool
    """The day's one attempt has been started, whatever became of it."""
    game_id: str | None
    """The attempt. Null before it is started, and once it is abandoned."""
    streak: int
    """Days won in a row. A day that can still be won does not end it: today until its attempt is
    lost or abandoned, and an earlier day while its attempt is unfinished. A held or very slow win
    counts; a flagged or removed one does not, until it is approved."""
    best_streak: int
    """The longest streak so far, in days."""
    won_dates: list[str]
    """The days won among the last 400, as YYYY-MM-DD, oldest first."""
