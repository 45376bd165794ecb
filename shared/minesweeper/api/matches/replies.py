"""What the routes for matches answer."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from minesweeper.api.games.replies import AppliedMoves, OpenedCells, ReplayRecord
from minesweeper.api.replies import Cursor, DifficultyName, MineCells, PlayerName, ServerTime


class MatchPlayer(TypedDict):
    """A seat, as anyone may see it."""

    player: PlayerName | None
    """With the name that they had on taking the seat, unless a moderator has renamed them. Null
    once they are erased."""
    state: Literal["playing", "cleared", "exploded", "resigned"]
    """It stays `playing` for a player who was still in when the match ended."""
    opened: int
    """How many cells are open on their board. 0 before `starts_at`."""
    time_ms: int | None
    """Milliseconds from `starts_at` until they cleared the board, hit a mine or resigned. Null
    while `state` is `playing`."""
    place: int | None
    """From 1: the winner, then those still in, then those who are out, each by open cells. Equals
    share a place. Null until there is a `result`."""
    rating_change: int | None
    """Rating points won or lost. Null unless `rating_status` is `applied`."""
    refunded: bool
    """The points that they lost here have been given back, since the opponent was banned."""
    board: list[str] | None
    """As a game's `board`. Null until the match has finished or, with `show_boards`, until
    `starts_at`."""
    exploded: list[tuple[int, int]] | None
    """The [row, col] of each mine that they hit. Null until there is a `result`."""


class OwnSeat(TypedDict):
    seat: int
    """Your index in `players`."""
    version: int
    """Grows with each of your accepted requests for moves, and on resigning. Send it with the next.
    """
    board: list[str] | None
    """As a game's `board`, with the centre cell open. Null before `starts_at`."""
    flags: int
    """How many flags are now on your board."""
    moves_count: int
    """Your moves, the opening of the centre included."""


class MatchResult(TypedDict):
    """It never changes."""

    winner_id: str | None
    """Null after a tie, and once the winner has been erased."""
    reason: Literal["cleared", "last_standing", "timeout"]
    """`cleared`: the winner cleared the board. `last_standing`: all others hit a mine or resigned.
    `timeout`: of those still in at `ends_at`, the one with most open cells wins."""
    seed: str
    """What the board was dealt from."""
    mine_cells: MineCells


class Match(TypedDict):
    """A race on one no-guess board, of which each player has a copy. Until it ends, nobody is told
    a cell that they did not open, except with `show_boards`."""

    id: str
    """It is the invitation, and also lets anyone watch."""
    revision: int
    """Grows with each stored change: keep the highest that you have seen. `countdown` turns into
    `playing` without one."""
    status: Literal["waiting", "countdown", "playing", "finished", "cancelled"]
    difficulty: DifficultyName
    rows: int
    cols: int
    mines: int
    """How many mines the board has."""
    seats: int
    """How many players it takes. `players` lists those who have joined."""
    rated: bool
    """It is a duel from `POST /v1/matches/quick`, and not a private match."""
    rating_status: Literal["pending", "applied", "void"] | None
    """`pending` turns into `applied` shortly after the result, unless `rating_note` gives a cause.
    A moderator's ruling can change it later. Null unless the match is rated and has finished."""
    rating_note: Literal["not_played", "held", "ineligible"] | None
    """Why a duel is not rated, or not yet. Null otherwise, and if release 1.1 made it void.

    - `not_played` (`void`): either player made no move of their own.
    - `held` (`pending`): the review flagged the winner, or would hold their win in a solo game. A
      moderator will rule on it. That is no accusation.
    - `ineligible` (`void`): a player was banned or erased first.
    """
    overturned: bool
    """A moderator has ruled that the duel is rated as its winner's loss. `result` stays as it was.
    """
    moved_to: str | None
    """Null unless this is a cancelled search whose player went on to another duel: then its id."""
    show_boards: bool
    """Anyone who has the id sees every board during play, opponents included."""
    host_id: str | None
    """The player in the first seat. Null once they are erased."""
    next_id: str | None
    """The rematch. Null until a player asks for one, and again once it is cancelled."""
    next_started: bool
    """The rematch has begun, or is over, so nobody can join it."""
    previous_id: str | None
    """The match of which this is the rematch. Null if it is none, or was made by release 1.1."""
    awaited: list[PlayerName]
    """While a rematch is `waiting`: those who played the match before it and are not back."""
    seats_kept_until: str | None
    """Until then, the seats of the `awaited` go to nobody else. Null if nobody is awaited."""
    removed_ids: list[str]
    """While it is `waiting`: the players whom the host has removed, who cannot join again."""
    anyone_starts_at: str | None
    """From when any seated player may start it: 60 s after a seat was last taken or freed. Null
    unless it is `waiting` with two players or more."""
    commitment: str
    """The SHA-256 of `result.seed`, in hex. It is told from the start."""
    now: ServerTime
    created_at: str
    waits_until: str | None
    """When the match is cancelled unless it has started. Null unless it is `waiting`."""
    starts_at: str | None
    """The end of the five-second countdown. Null if that has not begun."""
    ends_at: str | None
    """The time limit: 3, 10 or 20 minutes after `starts_at`, by difficulty. Null where `starts_at`
    is."""
    ended_at: str | None
    """When it finished or was cancelled, from which it is kept for 90 days. Null until then."""
    players: list[MatchPlayer]
    """In the order of joining."""
    me: NotRequired[OwnSeat]
    """Only with a seated player's valid token, and never in a push."""
    result: MatchResult | None
    """Null unless the match has `finished`."""


class PlayedMatch(Match):
    """The match after a request's moves."""

    opened: OpenedCells
    applied: AppliedMoves


class MatchPage(TypedDict):
    matches: list[Match]
    cursor: Cursor


class MatchReplay(ReplayRecord):
    """A seat's replay, which `minesweeper verify` accepts. Its first move is the centre."""

    status: Literal["won", "lost", "playing"]
    """`playing` if the player neither cleared the board nor hit a mine. `time_ms` then runs to
    their resignation, or to the end of the match."""


class MatchReplays(TypedDict):
    replays: list[MatchReplay]
    """In the order of seats. A cancelled match has none, and nor has an erased player."""


class ComputerGame(ReplayRecord):
    """The computer's replay. Its player's id is `computer`, which no person has, and no other route
    knows its own id. Its first move is the centre."""

    status: Literal["won"]


class LadderEntry(TypedDict):
    rank: int
    """From 1. Equal ratings share a rank."""
    player: PlayerName
    rating: int
    """In points. A player starts at 1500."""
    matches: int
    """How many rated duels they have had at this difficulty."""


class Ladder(TypedDict):
    entries: list[LadderEntry]
    cursor: Cursor
