"""What the routes for leaderboards answer."""

from typing import Literal

from typing_extensions import TypedDict

from minesweeper.api.replies import Cursor, DifficultyName, GameTime, ModeName, PlayerName, Verified


class Entry(TypedDict):
    """A player's best ranked win on a leaderboard."""

    rank: int
    """From 1. Equal times (or 3BV/s, in that ranking) share a rank, as in 1, 2, 2, 4."""
    player: PlayerName
    time_ms: GameTime
    game_id: str
    """Its replay is public."""
    finished_at: str
    bbbv: int | None
    """The board's 3BV. Null for a win that release 1.0 stored, until a rebuild."""
    verified: Verified


class Leaderboard(TypedDict):
    difficulty: DifficultyName
    mode: ModeName
    period: Literal["all", "weekly", "daily"]
    starts_at: str | None
    """The start of its UTC day or ISO week. Null for the period `all`."""
    ends_at: str | None
    """The end of its day or week, exclusive. It is kept for 92 days after that, and is then empty.
    Null for the period `all`."""
    total: int
    """How many players are on the whole leaderboard."""
    cursor: Cursor
    entries: list[Entry]
    """The best first. Of equals, the earlier finish is first."""


class MyLeaderboard(Leaderboard):
    """A leaderboard whose `entries` are you and those around you, or those whom you follow."""

    me: Entry | None
    """Your own entry. Null without a win there, and `entries` is then empty, except with
    `among=following`."""
