"""The terminal's game types, and the interface of its online and offline clients."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Protocol, Self

from pydantic import BaseModel, Field, model_validator

from minesweeper.engine.analysis.proofs import ProofStep
from minesweeper.engine.moves import Move
from minesweeper.engine.rules import PRESETS, Difficulty, Mode, Size

Position = tuple[int, int]


class GameOptions(NamedTuple):
    """The kind of game to start."""

    difficulty: str = Difficulty.BEGINNER
    size: Size = PRESETS[Difficulty.BEGINNER]
    mode: str = Mode.CLASSIC
    seed: str | None = None
    layout: tuple[str, ...] | None = None
    daily: bool = False


class Advice(NamedTuple):
    """A hint or a verdict, with the cell that it names and the numbers that prove it safe."""

    text: str
    cell: Position | None = None
    because: Sequence[Position] = ()
    steps: Sequence[ProofStep] = ()
    shown: int = 0
    """Which step is on screen, from 1. At 0 it is the advice itself."""

    @property
    def step(self) -> ProofStep | None:
        return self.steps[self.shown - 1] if self.shown else None

    def next_step(self) -> Advice:
        return self._replace(shown=(self.shown + 1) % (len(self.steps) + 1))


class ClickCounts(BaseModel):
    reveals: int
    flags: int
    chords: int
    wasted: int


class GameResult(BaseModel):
    time_ms: int
    mine_cells: set[Position]
    exploded: set[Position]
    bbbv: int = 0
    bbbv_solved: int = 0
    bbbv_per_s: float | None = None
    efficiency: float | None = None
    clicks: ClickCounts | None = None
    estimated_ms: int | None = None
    unranked_reasons: list[str] = []


class GameView(BaseModel):
    """The fields of the API's Game that the client uses."""

    id: str
    version: int = 0
    status: str = "playing"
    difficulty: str
    mode: str
    practice: bool
    mines: int
    moves_count: int = 0
    assisted: bool = False
    daily: str | None = None
    board: list[Annotated[str, Field(pattern="^[#F0-8]+$")]] = Field(min_length=1)
    started_at: str | None = None
    elapsed_ms: int = 0
    result: GameResult | None = None

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if len({len(row) for row in self.board}) > 1:
            raise ValueError("the board's rows differ in length")
        return self

    @classmethod
    def blank(cls, options: GameOptions) -> Self:
        """A game that has no id yet."""
        return cls(
            id="",
            difficulty=Difficulty.CUSTOM if options.layout else options.difficulty,
            mode=Mode.CLASSIC if options.layout else options.mode,
            practice=bool(options.seed or options.layout),
            mines=options.size.mines,
            board=["#" * options.size.cols] * options.size.rows,
        )

    @property
    def size(self) -> Size:
        return Size(len(self.board), len(self.board[0]), self.mines)

    def matches(self, options: GameOptions) -> bool:
        """Never true of practice, since a live game keeps its seed and its mines secret."""
        own = GameOptions(self.difficulty, self.size, self.mode, daily=bool(self.daily))
        return not self.practice and options == own


class RankSummary(NamedTuple):
    """The player's place on the all-time leaderboard, held by their best win."""

    rank: int
    total: int
    best_ms: int
    by_this_game: bool


@dataclass(eq=False)
class Batch:
    """A request's moves, which follow the first `after` of the game's log."""

    after: int
    moves: Sequence[Move]
    superseded: bool = False
    """A later request carries these moves too, so this one is not sent again."""
    failed: bool = False
    """An attempt to send it has failed."""

    @property
    def end(self) -> int:
        return self.after + len(self.moves)

    @property
    def body(self) -> dict[str, object]:
        return {"after": self.after, "moves": [move._asdict() for move in self.moves]}


class Refused(Exception):
    """A request that sending again would not help. `code` is the API's, where it gave one."""

    def __init__(
        self, message: str, code: str = "", game: GameView | None = None, matched: int = 0
    ) -> None:
        super().__init__(message)
        self.code = code
        self.game = game
        self.matched = matched


class GameClient(Protocol):
    @property
    def label(self) -> str:
        """The player's name with any sanction on them, or `offline`."""

    @property
    def notice(self) -> str:
        """A warning for the player; usually empty."""

    async def connect(self, wanted: GameOptions | None) -> GameView | None:
        """Get ready to play, and return a game to resume: of any kind, if none is `wanted`."""

    async def start(self, options: GameOptions) -> GameView: ...

    async def send(self, game: GameView, batch: Batch) -> GameView: ...

    async def abandon(self, game: GameView) -> None: ...

    async def hint(self, game: GameView) -> tuple[GameView, Advice]: ...

    async def verdict(self, game: GameView) -> Advice: ...

    async def replay(self, game: GameView) -> bytes:
        """A finished game's, as JSON."""

    async def rank(self, game: GameView) -> RankSummary | None:
        """After a ranked win. None if the leaderboard does not show it before the timeout."""

    def follow(self, game: GameView) -> AsyncIterator[GameView]:
        """A finished game as it is stored, now and then: a moderator may rule on it."""

    async def close(self) -> None: ...
