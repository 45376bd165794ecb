"""What the routes for moderators answer."""

from typing import Literal

from typing_extensions import TypedDict

from minesweeper.api.games.replies import Replay, UnrankedReasons
from minesweeper.api.matches.replies import Match, MatchReplay
from minesweeper.api.players.replies import PlayerRating, Stat
from minesweeper.api.replies import (
    Bbbv,
    Cursor,
    DailyDate,
    DifficultyName,
    GameTime,
    ModeName,
    PlayerName,
)


class PlayerSummary(PlayerName):
    created_at: str
    banned: bool
    """None of their wins rank, past or future. They can still play, but not rated duels."""
    trusted: bool
    """Their wins, duels and ratings are not held, though the review can still flag them."""
    moderator: bool
    """They have the moderator's role."""
    name_locked: bool
    """A moderator gave them their name, and they cannot change it."""


class GameSummary(TypedDict):
    id: str
    status: Literal["won", "lost"]
    difficulty: DifficultyName
    mode: ModeName
    daily: DailyDate
    time_ms: GameTime
    bbbv: Bbbv
    finished_at: str
    unranked_reasons: UnrankedReasons
    ruling: str | None
    """`approved` or `removed`. Null if no ruling on this win stands."""


class DuelPlayer(TypedDict):
    player: PlayerName | None
    """With the name that they had in the match. Null once they are erased."""
    won: bool
    """On the board, whatever a ruling has made of it."""
    rating_change: int | None
    """Rating points won or lost. Null unless the duel has been rated."""


class MatchSummary(TypedDict):
    """A finished match."""

    id: str
    difficulty: DifficultyName
    rated: bool
    """It is a duel from `POST /v1/matches/quick`."""
    reason: str
    """As in its `result`: `cleared`, `last_standing` or `timeout`."""
    time_ms: int
    """Milliseconds from its start to its end."""
    ended_at: str
    players: list[DuelPlayer]
    """In the order of seats."""
    rating_status: str | None
    """As a Match's. Null in a private match."""
    rating_note: str | None
    """As a Match's. Null unless something keeps the duel from being rated."""
    objections: list[str]
    """What the review has against the winner, whatever the ruling: `too_fast`, `bot_pattern`, or
    `held` for their time or timing."""
    ruling: str | None
    """`approved` or `removed`. Null if no ruling on this duel stands."""


class RatingSummary(PlayerRating):
    ruling: str | None
    """`approved` or `removed`. Null if no ruling on this rating stands."""


class QueueItem(TypedDict):
    kind: str
    """One of:

    - `held`: a player's best held win for a difficulty, mode and ranking, or a daily challenge.
    - `flagged`: a win that only the review keeps off the leaderboards.
    - `report`: all open reports about one win or match, one player's play or their name.
    - `duel`: a held duel. `player` is its winner.
    - `rating`: a held rating.

    Later releases may add kinds.
    """
    doubt: float | None
    """From 0 to 1. It orders the queue, and is no probability. A flagged win has 0.5 or more, and
    each open report closes a quarter of the gap to 1. Null for a win that release 1.0 flagged,
    until a rebuild."""
    queued_at: str
    """For a rating, its last change or, if release 1.1 made that, when the player joined."""
    player: PlayerSummary
    game_id: str | None
    """Null unless the item is about a solo win."""
    win: GameSummary | None
    """Null where `game_id` is, and for a report whose game is gone."""
    match_id: str | None
    """Null unless the item is a duel, or a report of cheating in a match."""
    match: MatchSummary | None
    """Null where `match_id` is, and for a report whose match is unfinished or gone."""
    rating: RatingSummary | None
    """Null unless the item is a rating."""
    reason: str | None
    """Of a report: `cheating` or `name`. Null for the other kinds."""
    reports: int
    """How many open reports the item holds. 0 for the other kinds."""


class Queue(TypedDict):
    items: list[QueueItem]
    """The most doubtful first. A page may be empty and still have a cursor."""
    cursor: Cursor


class PlayerReport(TypedDict):
    reported_at: str
    reason: str
    """`cheating` or `name`."""
    game_id: str | None
    """The win that was reported. Null if the report names none."""
    match_id: str | None
    """The match in which it was seen. Null if the report names none."""
    name: str
    """The reported player's name at the time or, with `match_id`, in that match."""
    note: str
    """What the reporter wrote. Empty once they are erased."""
    reporter: PlayerName | None
    """Null once they are erased."""
    open: bool
    """No ruling has closed it yet."""


class LogEntry(TypedDict):
    """A ruling."""

    id: str
    ruled_at: str
    action: str
    """An action that `POST /v1/moderation/rulings` takes, or `undo`, `add_moderator` or
    `remove_moderator`."""
    player: PlayerName
    """Whom, or whose win, duel or rating, it is about."""
    game_id: str | None
    """The win that it is about. Null unless it is about a solo win."""
    match_id: str | None
    """The match that it is about. Null unless it is about one."""
    difficulty: DifficultyName | None
    """Of the rating that it is about. Null unless it is about one."""
    old_name: str | None
    """Null unless the ruling changed the player's name."""
    new_name: str | None
    """Null unless the ruling changed the player's name."""
    moderator: PlayerName | None
    """Who ruled. Null if an operator did, and once the moderator is erased."""
    operator: str | None
    """Who ruled with `minesweeper admin`. Null if a moderator did."""
    grounds: str
    """What stood against the win, duel, rating or player at the time."""
    note: str
    """What its author wrote. It may be empty."""
    undoes: str | None
    """The id of the ruling that this one undid. Null unless `action` is `undo`."""
    undone_by: str | None
    """The id of the ruling that undid this one. Null if none has."""


class LogPage(TypedDict):
    entries: list[LogEntry]
    cursor: Cursor


class SkippedWin(TypedDict):
    """A win that could not be ruled on."""

    game_id: str
    code: str
    """As a Problem's: `forbidden`, `not_found` or `ruling_conflict`."""
    detail: str
    """The cause in English."""


class Rulings(TypedDict):
    """What was already as asked is in neither list."""

    rulings: list[LogEntry]
    skipped: list[SkippedWin]


class Measure(TypedDict):
    """One of the review's measures of a game."""

    name: str
    """For programs, such as `median_gap`."""
    label: str
    """What it measures, in English."""
    value: float
    """In `unit`."""
    unit: str
    """`ms`, `/s`, `share` (from 0 to 1), or empty for a plain number."""
    human_limit: float
    """About the furthest that recorded people go, in `unit`. It may be an upper or a lower limit.
    """
    unusual: bool
    """`value` is beyond `human_limit`."""


class PacePoint(TypedDict):
    """A click that opened a cell."""

    at_ms: int
    """Milliseconds since the first reveal, by the server's clock. In a game begun under release 1.0
    it is `t_ms`."""
    t_ms: int
    """Milliseconds since the first reveal, by the player's clock."""
    clicks: int
    """Such clicks so far."""
    opened: int
    """Cells open so far."""


class OtherTime(TypedDict):
    game_id: str
    time_ms: GameTime
    finished_at: str
    standing: str
    """`ranked`, `held`, `flagged` or `unranked`."""


class Evidence(TypedDict):
    """The review's findings on one player's moves."""

    doubt: float
    """From 0 to 1, and no probability. A flagged win has 0.5 or more."""
    hold_reasons: list[str]
    """Why its timing fits both a script and a person on a bad connection: `early_lead`, `burst`,
    `batched_sweep` or `steady_arrivals`."""
    measures: list[Measure]
    """Those that the game is long enough for. A custom board has none."""
    pace: list[PacePoint]
    """In order, thinned out evenly to at most 500."""


class GameDetails(Evidence):
    game: GameSummary
    player: PlayerSummary
    replay: Replay
    played: int
    """The player's finished games at this difficulty and mode."""
    won: int
    """How many of those they won."""
    other_times: list[OtherTime]
    """Their ten fastest other wins at this difficulty and mode."""
    reports: list[PlayerReport]
    """Those about this game, among the newest 100 about the player."""


class SeatDetails(TypedDict):
    player: PlayerSummary | None
    """As they are now. Null once they are erased."""
    rating: RatingSummary | None
    """Theirs now, at this difficulty. Null if they have none."""
    replay: MatchReplay | None
    """Null once they are erased, and in a cancelled match."""
    evidence: Evidence | None
    """Null where `replay` is."""


class MatchDetails(TypedDict):
    match: Match
    summary: MatchSummary | None
    """Null for a cancelled match."""
    seats: list[SeatDetails]
    """In the order of `match.players`."""
    reports: list[PlayerReport]
    """Those that name this match, among the newest 100 about each of its players."""


class PlayerDetails(TypedDict):
    player: PlayerSummary
    stats: list[Stat]
    games: list[GameSummary]
    """A page of their finished games, newest first, which `cursor` continues."""
    cursor: Cursor
    open_reports: int
    """How many reports about them no ruling has closed."""
    reports: list[PlayerReport]
    """The newest 100 about them."""
    rulings: list[LogEntry]
    """The newest 50 about them."""
    ratings: list[RatingSummary]
    duels: list[MatchSummary]
    """The finished rated duels among their latest 100 matches, newest first."""


class PlayerPage(TypedDict):
    players: list[PlayerSummary]
    cursor: Cursor
