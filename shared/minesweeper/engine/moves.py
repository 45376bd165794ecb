"""Moves, and the packed log that a game keeps of them."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine import varint
from minesweeper.engine.arrivals import Arrivals
from minesweeper.engine.grid import Grid


class Action(StrEnum):
    REVEAL = "reveal"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"


# A stored id is a position here, in two bits: the order never changes.
_ACTIONS = (Action.REVEAL, Action.FLAG, Action.UNFLAG, Action.CHORD)


class Move(NamedTuple):
    action: Action
    row: int
    col: int
    t_ms: int | None = None
    """When the player made it, by their own clock, since the first reveal."""


class MoveLog(NamedTuple):
    """One number a move (gap, cell, action): three bytes on Expert for a gap under a second.

    It stays packed, so that adding a move never costs reading the earlier ones.
    """

    packed: bytes = b""
    length: int = 0
    last_t_ms: int = 0
    client_timed: bool = True
    arrivals: Arrivals | None = Arrivals()
    """None in a game that was begun before the server kept them."""

    def add(self, grid: Grid, move: Move, elapsed_ms: int) -> MoveLog:
        """`elapsed_ms` is the move's arrival, and stands in for a missing `t_ms`."""
        action, row, col, sent = move
        t_ms = max(self.last_t_ms, elapsed_ms if sent is None else sent)
        number = ((t_ms - self.last_t_ms) * grid.rows + row) * grid.cols + col
        return MoveLog(
            self.packed + varint.encode(number * 4 + _ACTIONS.index(action)),
            self.length + 1,
            t_ms,
            self.client_timed and sent is not None,
            None if self.arrivals is None else self.arrivals.add(elapsed_ms),
        )

    def since(self, grid: Grid, count: int) -> list[tuple[Action, int, int]]:
        """The action, row and column of each move after the first `count`."""
        packed, size, cols = self.packed, grid.size, grid.cols
        last = self.length - count
        numbers = varint.decode_last(packed, last) if count else varint.decode_all(packed)
        return [(_ACTIONS[number & 3], *divmod((number >> 2) % size, cols)) for number in numbers]

    def moves(self, grid: Grid) -> list[Move]:
        moves = []
        t_ms = 0
        for number in varint.decode_all(self.packed):
            gap, cell = divmod(number >> 2, grid.size)
            t_ms += gap
            moves.append(Move(_ACTIONS[number & 3], *divmod(cell, grid.cols), t_ms))
        return moves
