"""What the routes for games answer."""

from typing import Literal

from typing_extensions import TypedDict

from minesweeper.api.replies import DifficultyName, PlayerName


class Result(TypedDict):
    """Cells are [row, col]. `ranked` is true when `unranked_reasons` is empty."""

    time_ms: int
    mine_cells: list[tuple[int, int]]
    exploded: list[tuple[int, int]]
    seed: str | None
    bbbv: int
    bbbv_solved: int
    bbbv_per_s: float | None
    efficiency: float
    ranked: bool
    unranked_reasons: list[str]


class Game(TypedDict):
    """`board` has a string a row: `#` hidden, `F` flagged, `0` to `8` open."""

    id: str
    version: int
    status: Literal["playing", "won", "lost"]
    difficulty: DifficultyName
    mode: str
    practice: bool
    shared: bool
    daily: str | None
    rows: int
    cols: int
    mines: int
    flags: int
    moves_count: int
    board: list[str]
    created_at: str
    started_at: str | None
    finished_at: str | None
    expires_at: str | None
    elapsed_ms: int
    commitment: str | None
    result: Result | None


class PlayedGame(Game):
    """`opened` lists [row, col, number] for this request; `applied` counts its moves that ran."""

    opened: list[tuple[int, int, int]]
    applied: int


class GamePage(TypedDict):
    games: list[Game]
    cursor: str | None


class ReplayMove(TypedDict):
    """`t_ms` is the player's word. `at_ms` is the server's, and null in an old game."""

    action: Literal["reveal", "flag", "unflag", "chord"]
    row: int
    col: int
    t_ms: int
    at_ms: int | None


class ReplayRecord(TypedDict):
    """What the replays of games and of matches share."""

    format: int
    id: str
    player: PlayerName
    finished_at: str
    ranked: bool
    verified: bool
    rows: int
    cols: int
    difficulty: DifficultyName
    mode: str
    dealer: int
    seed: str | None
    commitment: str | None
    mine_cells: list[tuple[int, int]]
    time_ms: int
    client_timed: bool
    moves: list[ReplayMove]


class Replay(ReplayRecord):
    """All that `minesweeper verify` needs to check a game."""

    status: Literal["won", "lost"]
