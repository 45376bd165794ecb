"""What the routes for games answer."""

from typing import Literal

from typing_extensions import TypedDict

from minesweeper.api.replies import (
    Bbbv,
    BoardRows,
    Cursor,
    DailyDate,
    DifficultyName,
    GameTime,
    MineCells,
    ModeName,
    PlayerName,
    Verified,
)

UnrankedReasons = list[str]
"""Why the game is on no leaderboard; empty if it ranks. Moderation can change it afterwards, and
later releases may add reasons.

- `lost`, `practice`, `custom_board`: only a preset's win on the server's seed can rank.
- `assisted`: the player took a hint.
- `too_fast`, `bot_pattern`: the review flagged it.
- `held`: it would rank, and waits for a moderator. That is no accusation.
- `too_slow`: it took over four hours.
- `removed`: a moderator removed it, or banned the player.
"""
Practice = bool
"""The player chose its `seed` or `layout`, or imported it, so it neither ranks nor counts in
stats."""
CopiedMoves = int
"""How many of its first moves a retry copied from another game; 0 in any other game. The clock,
figures, review and analysis count from after them."""
Commitment = str | None
"""The SHA-256 of the seed's UTF-8, in hex. It is told from the start, so the server cannot move the
mines. Null for a `layout`."""
OpenedCells = list[tuple[int, int, int]]
"""The [row, col, number] of each cell that this request opened."""
AppliedMoves = int
"""How many of this request's moves ran. Those after the end of play are dropped, and with `after`
those that the log had already are skipped."""
EstimatedTime = int | None
"""After a loss, the milliseconds that a win would have taken at the same 3BV/s. Null after a win,
and after a loss at 0 ms or with no 3BV solved."""


class Clicks(TypedDict):
    """The player's moves. The first three add up to all of them."""

    reveals: int
    """Moves that were `reveal`."""
    flags: int
    """Moves that were `flag` or `unflag`."""
    chords: int
    """Moves that were `chord`."""
    wasted: int
    """Moves of any kind that changed nothing."""


class Result(TypedDict):
    """What is told only once a game has ended."""

    time_ms: GameTime
    mine_cells: MineCells
    exploded: list[tuple[int, int]]
    """The [row, col] of each mine that was hit; a chord can hit several. Empty after a win."""
    seed: str | None
    """What the board was dealt from. Null for a `layout`."""
    bbbv: Bbbv
    bbbv_solved: int
    """The part of the 3BV that was done, in clicks: all of it after a win, except in a retry."""
    bbbv_per_s: float | None
    """`bbbv_solved` for each second of `time_ms`. Null at 0 ms."""
    efficiency: float
    """`bbbv_solved` for each move made. Chords can take it above 1."""
    clicks: Clicks
    estimated_ms: EstimatedTime
    ranked: bool
    """True when `unranked_reasons` is empty."""
    unranked_reasons: UnrankedReasons


class Imported(TypedDict):
    """The desktop program's recording that a game was read from."""

    format: str
    """`avf`, `evf`, `mvf` or `rmv`."""
    program: str
    """By the file's own word, in up to 40 characters."""


class Game(TypedDict):
    """A game as its player may see it. Cells count from 0, from the top left."""

    id: str
    version: int
    """The number of accepted requests for moves and hints. Send it with the next."""
    status: Literal["playing", "won", "lost"]
    difficulty: DifficultyName
    mode: ModeName
    practice: Practice
    copied_moves: CopiedMoves
    imported: Imported | None
    """Null for a game that was played here."""
    assisted: bool
    """The player took a hint, so it cannot rank."""
    shared: bool
    """The player has opened its replay and analysis to anyone. A ranked win is public anyway."""
    daily: DailyDate
    rows: int
    cols: int
    mines: int
    """How many mines the board has."""
    flags: int
    """How many flags are now on the board."""
    moves_count: int
    """Moves made, those with no effect included."""
    board: BoardRows
    created_at: str
    started_at: str | None
    """When the first reveal, or a retry's last copied move, started the clock. Null until then."""
    finished_at: str | None
    """Null while the game is being played."""
    expires_at: str | None
    """When an unfinished game is deleted: seven days after its last move, or after it was created.
    Null once finished: those games are kept."""
    elapsed_ms: int
    """Milliseconds on the server's clock, which runs from the first reveal to the move that ends
    the game, without a pause."""
    commitment: Commitment
    result: Result | None
    """Null until the game ends."""


class PlayedGame(Game):
    """The game after a request's moves."""

    opened: OpenedCells
    applied: AppliedMoves


class GamePage(TypedDict):
    games: list[Game]
    cursor: Cursor


class ReplayMove(TypedDict):
    action: Literal["reveal", "flag", "unflag", "chord"]
    row: int
    col: int
    t_ms: int
    """Milliseconds since the first reveal by the player's word, or by the server's clock if the
    move came without one."""
    at_ms: int | None
    """When the move reached the server, in milliseconds on the game's clock. It is rounded up to 20
    ms, but never past `time_ms`. Believe it over `t_ms`. Null in an imported game, and in one begun
    under release 1.0."""


class ReplayRecord(TypedDict):
    """What the replays of games and of matches share."""

    format: int
    """The version of the replay format: 1."""
    id: str
    """The game's id. For a seat in a match, the match's id, `-` and the seat's index."""
    player: PlayerName
    finished_at: str
    ranked: bool
    """The game is a ranked win. Never true in a match."""
    verified: Verified
    rows: int
    cols: int
    difficulty: DifficultyName
    mode: ModeName
    dealer: int
    """The version of the method that deals a board from a seed."""
    seed: str | None
    """What the board was dealt from. Null for a `layout`."""
    commitment: Commitment
    mine_cells: MineCells
    time_ms: GameTime
    client_timed: bool
    """False if any move came without a `t_ms`."""
    moves: list[ReplayMove]
    """Every move in order, those with no effect included."""


class Replay(ReplayRecord):
    """All that `minesweeper verify` needs to check a game."""

    status: Literal["won", "lost"]
    clicks: Clicks
    estimated_ms: EstimatedTime
    practice: Practice
    copied_moves: CopiedMoves
    imported: Imported | None
    """Null for a game that was played here."""
    daily: DailyDate
    unranked_reasons: UnrankedReasons
