"""What the routes for the daily challenge answer."""

from typing_extensions import TypedDict


class Daily(TypedDict):
    """`played` with no `game_id` is an abandoned attempt. `won_dates` covers the last 400 days."""

    date: str
    now: str
    ends_at: str
    played: bool
    game_id: str | None
    streak: int
    best_streak: int
    won_dates: list[str]
