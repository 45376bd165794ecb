"""What the routes for moderators answer."""

from typing import Literal

from typing_extensions import TypedDict

from minesweeper.api.games.replies import Replay
from minesweeper.api.players.replies import Stat
from minesweeper.api.replies import DifficultyName, PlayerName


class PlayerSummary(PlayerName):
    created_at: str
    banned: bool
    trusted: bool
    moderator: bool
    name_locked: bool


class GameSummary(TypedDict):
    id: str
    status: Literal["won", "lost"]
    difficulty: DifficultyName
    mode: str
    daily: str | None
    time_ms: int
    bbbv: int
    finished_at: str
    unranked_reasons: list[str]
    ruling: str | None


class QueueItem(TypedDict):
    """`kind` is `held`, `flagged` or `report`. Only a report has a `reason`, or may lack a `win`.

    `doubt` runs from 0 to 1, and is null for a win that version 1.0 flagged.
    """

    kind: str
    doubt: float | None
    queued_at: str
    player: PlayerSummary
    game_id: str | None
    win: GameSummary | None
    reason: str | None
    reports: int


class Queue(TypedDict):
    """A page may be short or empty and still have a cursor."""

    items: list[QueueItem]
    cursor: str | None


class PlayerReport(TypedDict):
    """`name` is the reported player's at the time. `reporter` is null once they are erased."""

    reported_at: str
    reason: str
    game_id: str | None
    name: str
    note: str
    reporter: PlayerName | None
    open: bool


class LogEntry(TypedDict):
    """Made by `moderator` or by `operator`; both are null once the moderator is erased.

    `grounds` is what stood against the win or the player, and `note` what its author wrote.
    """

    id: str
    ruled_at: str
    action: str
    player: PlayerName
    game_id: str | None
    old_name: str | None
    new_name: str | None
    moderator: PlayerName | None
    operator: str | None
    grounds: str
    note: str
    undoes: str | None
    undone_by: str | None


class LogPage(TypedDict):
    entries: list[LogEntry]
    cursor: str | None


class SkippedWin(TypedDict):
    game_id: str
    code: str
    detail: str


class Rulings(TypedDict):
    """What was already as asked is in neither list."""

    rulings: list[LogEntry]
    skipped: list[SkippedWin]


class Measure(TypedDict):
    """`human_limit` is about the furthest that recorded people go."""

    name: str
    label: str
    value: float
    unit: str
    human_limit: float
    unusual: bool


class PacePoint(TypedDict):
    """Revealing clicks and open cells so far, by the server's clock and by the client's."""

    at_ms: int
    t_ms: int
    clicks: int
    opened: int


class OtherTime(TypedDict):
    """`standing` is `ranked`, `held`, `flagged` or `unranked`."""

    game_id: str
    time_ms: int
    finished_at: str
    standing: str


class GameDetails(TypedDict):
    """`played`, `won` and `other_times` (the fastest) are for this difficulty and mode."""

    game: GameSummary
    player: PlayerSummary
    replay: Replay
    doubt: float
    hold_reasons: list[str]
    measures: list[Measure]
    pace: list[PacePoint]
    played: int
    won: int
    other_times: list[OtherTime]
    reports: list[PlayerReport]


class PlayerDetails(TypedDict):
    """`cursor` continues `games`. `reports` and `rulings` hold the newest."""

    player: PlayerSummary
    stats: list[Stat]
    games: list[GameSummary]
    cursor: str | None
    open_reports: int
    reports: list[PlayerReport]
    rulings: list[LogEntry]


class PlayerPage(TypedDict):
    players: list[PlayerSummary]
    cursor: str | None
