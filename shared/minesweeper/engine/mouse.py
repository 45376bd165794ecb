"""The moves that a desktop program makes of the mouse's buttons."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Action, Move


class MouseEvent(NamedTuple):
    kind: str
    """`l`, `r` or `m` for the button, then `c` for down, `r` for up, or nothing for whichever it
    was not. `cc` is both buttons down, and `pf` a flag that was set before recording began."""
    row: int
    col: int
    t_ms: int


def moves_of(board: Board, events: Iterable[MouseEvent], question_marks: bool) -> Iterator[Move]:
    """Up to the move that ends the game. A question mark is an unflagged cell to us."""
    marked: Cells = 0
    for action, (_, row, col, t_ms) in _clicks(events):
        if not board.grid.contains(row, col):
            continue
        cell = board.grid.at(row, col)
        if action is Action.REVEAL:
            board = board.reveal(cell)
        elif action is Action.CHORD:
            board = board.chord(cell)
        elif cell & board.opened:
            # Most chords begin so, and would each count as a wasted click too.
            continue
        elif cell & marked:
            marked ^= cell
            continue
        elif cell & board.flags:
            action, board = Action.UNFLAG, board.unflag(cell)
            marked |= cell if question_marks else 0
        else:
            board = board.flag(cell)
        yield Move(action, row, col, t_ms)
        if board.exploded or board.cleared:
            return


def _clicks(events: Iterable[MouseEvent]) -> Iterator[tuple[Action, MouseEvent]]:
    """FLAG stands for any click of the right button."""
    down: set[str] = set()
    # The left button is still down from a chord, so letting it go reveals nothing.
    after_chord = False
    for event in events:
        kind, button = event.kind, event.kind[0]
        if kind == "pf":
            yield Action.FLAG, event
        elif kind == "cc":
            down |= {"l", "r"}
        elif kind[1:] == "c" or (kind == button and button not in down):
            if button == "r" and not down & {"l", "r"}:
                yield Action.FLAG, event
            down.add(button)
        else:
            if button == "m":
                yield Action.CHORD, event
            elif down >= {"l", "r"}:
                after_chord = True
                yield Action.CHORD, event
            elif button == "l" and "l" in down and not after_chord:
                yield Action.REVEAL, event
            down.discard(button)
            after_chord &= "l" in down
