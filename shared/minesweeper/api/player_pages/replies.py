"""What the routes for players' pages answer."""

from typing_extensions import TypedDict

from minesweeper.api.players.replies import PlayerRating, Stat
from minesweeper.api.replies import Cursor, DifficultyName, GameTime, ModeName, Verified


class Win(TypedDict):
    game_id: str
    time_ms: GameTime
    bbbv: int | None
    """The board's 3BV. Null for a win that release 1.0 stored, until a rebuild."""
    finished_at: str


class WinPage(TypedDict):
    wins: list[Win]
    cursor: Cursor


class PersonalBest(Win):
    """A player's entry on an all-time leaderboard."""

    difficulty: DifficultyName
    mode: ModeName
    rank: int
    """From 1, among `total`. Equal times share a rank."""
    total: int
    """How many players that leaderboard has."""
    verified: Verified


class PublicProfile(TypedDict):
    id: str
    name: str
    created_at: str
    stats: list[Stat]
    ratings: list[PlayerRating]
    bests: list[PersonalBest]
    """One for each preset and mode in which they have a ranked win."""
    streak: int
    """Daily challenges won in a row, in days."""
    best_streak: int
    """Their longest streak so far, in days."""
