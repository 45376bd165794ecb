"""A game: a board, its clock and its moves. Immutable: a move returns the next game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.bbbv import bbbv_solved
from minesweeper.engine.board import Board
from minesweeper.engine.dealing import deal
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.moves import Action, Move, MoveLog
from minesweeper.engine.rules import Mode, Size, check_seed, check_size
from minesweeper.engine.setup import Setup, read_layout
from minesweeper.engine.timer import Timer


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Takeover(NamedTuple):
    """Where a retry's player took over. The moves before that were copied from another game."""

    moves: int
    bbbv_solved: int = 0
    """By the copied moves. Known from the player's first own move on."""


class Game(NamedTuple):
    setup: Setup
    board: Board
    timer: Timer = Timer()
    log: MoveLog = MoveLog()
    takeover: Takeover | None = None

    @staticmethod
    def seeded(size: Size, seed: str, mode: Mode = Mode.CLASSIC) -> Game:
        """A game whose mines are dealt from `seed` at the first reveal."""
        check_size(size, mode)
        check_seed(seed)
        return Game(Setup(size, mode, seed), Board(Grid.of(size.rows, size.cols)))

    @staticmethod
    def from_layout(layout: Sequence[str]) -> Game:
        return Game.with_mines(*read_layout(layout))

    @staticmethod
    def with_mines(size: Size, mines: Cells) -> Game:
        return Game(Setup(size, Mode.CLASSIC, None), Board(Grid.of(size.rows, size.cols), mines))

    def as_retry(self, copied_moves: int) -> Game:
        """For a game without moves: its clock and figures will count from after that many."""
        return self._replace(takeover=Takeover(copied_moves) if copied_moves else None)

    @property
    def copied_moves(self) -> int:
        return self.takeover.moves if self.takeover else 0

    @property
    def status(self) -> Status:
        if self.timer.stopped_at is None:
            return Status.PLAYING
        return Status.LOST if self.board.exploded else Status.WON

    @property
    def finished(self) -> bool:
        return self.timer.stopped_at is not None

    @property
    def time_ms(self) -> int:
        """How long a finished game took, by the clock that was handed to `play`."""
        return self.timer.elapsed_ms(0)

    @property
    def moves(self) -> list[Move]:
        return self.log.moves(self.board.grid)

    @property
    def arrivals(self) -> list[int] | None:
        """Each move's time by the game's clock, to a tick. A finished game's last is exact."""
        if self.log.arrivals is None:
            return None
        times = self.log.arrivals.times_ms()
        return [min(at_ms, self.time_ms) for at_ms in times] if self.finished else times

    def play(self, move: Move, now: int) -> Game:
        """The game after `move`, made at `now` (ms). A finished game stays as it is."""
        setup, board, timer, log, takeover = self
        if timer.stopped_at is not None:
            return self
        action, row, col, _ = move
        grid = board.grid
        cell = grid.at(row, col)
        if action == Action.REVEAL:
            if timer.started_at is None and not cell & board.flags:
                timer = timer.start(now)
                if setup.seed is not None:
                    mines = deal(setup.size, setup.mode, setup.seed, row, col, setup.dealer)
                    board = Board(grid, mines, 0, board.flags)
            board = board.reveal(cell)
        elif action == Action.CHORD:
            board = board.chord(cell)
        elif action == Action.FLAG:
            board = board.flag(cell)
        elif action == Action.UNFLAG:
            board = board.unflag(cell)
        else:
            raise ValueError(f"{action!r} is not an action: use {', '.join(Action)}")
        ends = board.exploded or board.cleared
        if takeover and log.length <= takeover.moves:
            # The move that ends a game is always the player's own.
            if ends or log.length == takeover.moves:
                takeover = Takeover(log.length, bbbv_solved(self.board))
            elif timer.started_at is not None:
                timer = timer.start(now)
        if ends:
            timer = timer.stop(now)
        return Game(setup, board, timer, log.add(grid, move, timer.elapsed_ms(now)), takeover)

    def play_all(self, moves: Iterable[Move], now: int) -> Game:
        """Moves after the one that ends the game are dropped."""
        game = self
        for move in moves:
            game = game.play(move, now)
        return game
