"""What the routes for players' pages answer."""

from typing_extensions import TypedDict

from minesweeper.api.players.replies import PlayerRating, Stat
from minesweeper.api.replies import DifficultyName


class Win(TypedDict):
    game_id: str
    time_ms: int
    bbbv: int | None
    finished_at: str


class WinPage(TypedDict):
    wins: list[Win]
    cursor: str | None


class PersonalBest(Win):
    """`rank` is among the `total` players of the all-time leaderboard."""

    difficulty: DifficultyName
    mode: str
    rank: int
    total: int
    verified: bool


class PublicProfile(TypedDict):
    id: str
    name: str
    created_at: str
    stats: list[Stat]
    ratings: list[PlayerRating]
    bests: list[PersonalBest]
    streak: int
    best_streak: int
