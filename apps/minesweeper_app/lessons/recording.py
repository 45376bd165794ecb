"""Every position that right moves can reach in an exercise, as the engine plays and judges it."""

from __future__ import annotations

import json
from typing import Any

from minesweeper.engine.analysis.proofs import prove
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells, Grid
from minesweeper_app.lessons.course import COURSE, Exercise, Task
from minesweeper_app.web_files import SOURCE

MODULE = SOURCE / "js/learn/course.js"
_HEADER = """\
/** Written by `make lessons` from lessons/course.py. */

/** @type {import("./exercise.js").Lesson[]} */
// prettier-ignore
export const COURSE = [
"""


def cells_of(exercise: Exercise, symbols: str) -> Cells:
    rows = exercise.diagram.split()
    grid = Grid.of(len(rows), len(rows[0]))
    return sum(grid.at(r, c) for r, c in grid.positions(grid.everywhere) if rows[r][c] in symbols)


def start_of(exercise: Exercise) -> Board:
    rows = exercise.diagram.split()
    grid = Grid.of(len(rows), len(rows[0]))
    board = Board(grid, cells_of(exercise, "*MF"), flags=cells_of(exercise, "F"))
    return board.reveal(cells_of(exercise, "oO"))


class _Recorder:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._start = start_of(exercise)
        self._grid = self._start.grid
        self._total = self._start.mines.bit_count()
        self._boards = [self._start]
        self._proofs: list[Any] = []

    def record(self) -> dict[str, Any]:
        # The list grows as its positions are visited.
        positions = [self._position(board) for board in self._boards]
        return {
            "text": self._exercise.text,
            "task": self._exercise.task,
            "rows": self._grid.rows,
            "cols": self._grid.cols,
            "mines": self._total,
            "marked": self._grid.positions(cells_of(self._exercise, "O")),
            "toOpen": self._indexes(cells_of(self._exercise, "S")),
            "toFlag": self._indexes(cells_of(self._exercise, "M")),
            "positions": positions,
            "proofs": self._proofs,
        }

    def _indexes(self, cells: Cells) -> list[int]:
        return [row * self._grid.cols + col for row, col in self._grid.positions(cells)]

    def _position(self, board: Board) -> dict[str, Any]:
        grid, task = self._grid, self._exercise.task
        shown = list("".join(board.rows_as_text()))
        for index in self._indexes(board.exploded):
            shown[index] = "X"
        position: dict[str, Any] = {"cells": "".join(shown), "risks": {}, "proofs": {}, "next": {}}
        if task == Task.GUESS and board != self._start:
            return position
        risks = Risks.of(board, self._total)
        wanted = risks.safest()[1] if task == Task.GUESS else cells_of(self._exercise, "S")
        known_mines = 0
        for row, col in grid.positions(grid.everywhere ^ board.opened):
            cell, index = grid.at(row, col), row * grid.cols + col
            risk = risks.of_opening(cell)
            position["risks"][index] = round(risk, 3)
            known_mines |= cell if risk == 1 else 0
            if risk in (0, 1):
                position["proofs"][index] = _place(self._proofs, self._proof(board, cell))
            if cell & wanted and task != Task.CHORD:
                position["next"][index] = _place(self._boards, board.reveal(cell))
        # The client lets a flag stand only on a proven mine, so no other chord can be made.
        flagged = board._replace(flags=known_mines)
        for row, col in grid.positions(board.opened):
            opens = grid.spread(grid.at(row, col)) & ~(board.opened | known_mines)
            after = flagged.chord(grid.at(row, col))._replace(flags=board.flags)
            if after != board and not opens & ~wanted:
                position["next"][row * grid.cols + col] = _place(self._boards, after)
        return position

    def _proof(self, board: Board, cell: Cells) -> list[dict[str, Any]]:
        """By the marked numbers where they do it, though others might be quicker."""
        unsettled = cells_of(self._exercise, "SM.*")
        prove_flags = self._start.opened & ~self._grid.spread(unsettled)
        numbers = cells_of(self._exercise, "O") | prove_flags
        steps = prove(board, self._total, cell, prefer=numbers, in_pairs=True)
        return [step._asdict() for step in steps]


def _place(items: list[Any], item: object) -> int:
    """The item's index, once it is in the list."""
    if item not in items:
        items.append(item)
    return items.index(item)


def module_text() -> str:
    lessons = (
        lesson._asdict() | {"exercises": [_Recorder(one).record() for one in lesson.exercises]}
        for lesson in COURSE
    )
    lines = (f"{json.dumps(lesson, separators=(',', ':'))},\n" for lesson in lessons)
    return f"{_HEADER}{''.join(lines)}];\n"


if __name__ == "__main__":
    MODULE.write_text(module_text(), encoding="utf-8")
