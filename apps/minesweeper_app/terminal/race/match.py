"""The fields of the API's Match that the terminal uses."""

from __future__ import annotations

from datetime import datetime

from pydantic import BaseModel, Field

from minesweeper.engine.rules import MAX_SIDE, Mode
from minesweeper_app.terminal.game_client import GameResult, GameView, Position
from minesweeper_app.terminal.online.account import PlayerName


class Seat(BaseModel):
    player: PlayerName | None
    state: str
    opened: int
    time_ms: int | None
    place: int | None
    rating_change: int | None = None
    refunded: bool = False
    exploded: set[Position] | None = None


class OwnSeat(BaseModel):
    seat: int
    version: int
    moves_count: int
    board: list[str] | None


class MatchResult(BaseModel):
    winner_id: str | None
    reason: str
    mine_cells: set[Position]


class Match(BaseModel):
    id: str
    revision: int
    status: str
    difficulty: str
    rows: int = Field(ge=1, le=MAX_SIDE)
    cols: int = Field(ge=1, le=MAX_SIDE)
    mines: int
    seats: int
    rating_status: str | None = None
    rating_note: str | None = None
    overturned: bool = False
    host_id: str | None
    next_id: str | None
    next_started: bool = False
    previous_id: str | None = None
    awaited: list[PlayerName] = []
    removed_ids: list[str] = []
    anyone_starts_at: datetime | None = None
    now: datetime
    starts_at: datetime | None
    ends_at: datetime | None
    ended_at: datetime | None
    players: list[Seat]
    me: OwnSeat | None = None
    result: MatchResult | None

    @property
    def ms_since_start(self) -> int:
        """Negative in the countdown. It needs no right clock on this machine."""
        return round((self.now - (self.starts_at or self.now)).total_seconds() * 1000)

    @property
    def limit_ms(self) -> int:
        """0 until the countdown begins."""
        if not (self.starts_at and self.ends_at):
            return 0
        return round((self.ends_at - self.starts_at).total_seconds() * 1000)

    @property
    def hosting(self) -> bool:
        return self.me is not None and self.me.seat == 0

    @property
    def own_id(self) -> str | None:
        player = self.players[self.me.seat].player if self.me else None
        return player.id if player else None

    @property
    def lobby(self) -> list[PlayerName]:
        """Those who have a seat, then those for whom one is kept."""
        return [seat.player for seat in self.players if seat.player] + self.awaited

    def as_game(self, me: OwnSeat) -> GameView:
        """The player's own copy of the board, which then draws and plays like any game."""
        seat, result = self.players[me.seat], None
        if self.result:
            result = GameResult(
                time_ms=seat.time_ms or max(it.time_ms or 0 for it in self.players),
                mine_cells=self.result.mine_cells,
                exploded=seat.exploded or set(),
            )
        return GameView(
            id=self.id,
            version=me.version,
            moves_count=me.moves_count,
            status={"cleared": "won", "exploded": "lost"}.get(seat.state, "playing"),
            difficulty=self.difficulty,
            mode=Mode.NO_GUESS,
            practice=False,
            mines=self.mines,
            board=me.board or ["#" * self.cols] * self.rows,
            started_at=str(self.starts_at) if self.status == "playing" else None,
            elapsed_ms=seat.time_ms or max(0, self.ms_since_start),
            result=result,
        )
