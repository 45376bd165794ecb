"""What the routes for matches answer."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from minesweeper.api.games.replies import ReplayRecord
from minesweeper.api.replies import DifficultyName, PlayerName


class MatchPlayer(TypedDict):
    """`player` is null once erased. `place` and `exploded` are null until there is a result."""

    player: PlayerName | None
    state: Literal["playing", "cleared", "exploded", "resigned"]
    opened: int
    time_ms: int | None
    place: int | None
    rating_change: int | None
    board: list[str] | None
    exploded: list[tuple[int, int]] | None


class OwnSeat(TypedDict):
    """`seat` is an index into `players`. `board` is null before `starts_at`."""

    seat: int
    version: int
    board: list[str] | None
    flags: int
    moves_count: int


class MatchResult(TypedDict):
    """`winner_id` is null after a tie, and once the winner has been erased."""

    winner_id: str | None
    reason: Literal["cleared", "last_standing", "timeout"]
    seed: str
    mine_cells: list[tuple[int, int]]


class Match(TypedDict):
    """`me` is there only for a seated player. `now` is the server's time."""

    id: str
    revision: int
    status: Literal["waiting", "countdown", "playing", "finished", "cancelled"]
    difficulty: DifficultyName
    rows: int
    cols: int
    mines: int
    seats: int
    rated: bool
    rating_status: Literal["pending", "applied", "void"] | None
    show_boards: bool
    host_id: str | None
    next_id: str | None
    commitment: str
    now: str
    created_at: str
    waits_until: str | None
    starts_at: str | None
    ends_at: str | None
    ended_at: str | None
    players: list[MatchPlayer]
    me: NotRequired[OwnSeat]
    result: MatchResult | None


class PlayedMatch(Match):
    """`opened` lists [row, col, number] for this request; `applied` counts its moves that ran."""

    opened: list[tuple[int, int, int]]
    applied: int


class MatchPage(TypedDict):
    matches: list[Match]
    cursor: str | None


class MatchReplay(ReplayRecord):
    """A Replay. Its status is `playing` where the seat neither cleared the board nor hit a mine."""

    status: Literal["won", "lost", "playing"]


class MatchReplays(TypedDict):
    replays: list[MatchReplay]


class LadderEntry(TypedDict):
    rank: int
    player: PlayerName
    rating: int
    matches: int


class Ladder(TypedDict):
    entries: list[LadderEntry]
    cursor: str | None
