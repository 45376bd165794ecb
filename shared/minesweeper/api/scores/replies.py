"""What the routes for leaderboards answer."""

from typing import Literal

from typing_extensions import TypedDict

from minesweeper.api.replies import DifficultyName, PlayerName


class Entry(TypedDict):
    """`verified`: a moderator approved this win. `bbbv` may be null for an old one."""

    rank: int
    player: PlayerName
    time_ms: int
    game_id: str
    finished_at: str
    bbbv: int | None
    verified: bool


class Leaderboard(TypedDict):
    """`ends_at` is exclusive. Equal times share a rank."""

    difficulty: DifficultyName
    mode: str
    period: Literal["all", "weekly", "daily"]
    starts_at: str | None
    ends_at: str | None
    total: int
    cursor: str | None
    entries: list[Entry]


class MyLeaderboard(Leaderboard):
    me: Entry | None
