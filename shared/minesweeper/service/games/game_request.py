"""From what a player asks for to a game that is ready to play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS, Difficulty, InvalidSetup, Mode, Size
from minesweeper.service.errors import Invalid


class Order(NamedTuple):
    difficulty: Difficulty | None = None
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    layout: Sequence[str] | None = None
    mode: Mode = Mode.CLASSIC
    seed: str | None = None

    @property
    def practice(self) -> bool:
        return self.seed is not None or self.layout is not None


def fill(order: Order, server_seed: str) -> tuple[Difficulty, Game]:
    try:
        if order.layout is not None:
            _refuse_all_but_the_layout(order)
            return Difficulty.CUSTOM, Game.from_layout(order.layout)
        difficulty, size = _size_of(order)
        seed = server_seed if order.seed is None else order.seed
        return difficulty, Game.seeded(size, seed, order.mode)
    except InvalidSetup as error:
        raise Invalid((error.field, error.message)) from None


def _refuse_all_but_the_layout(order: Order) -> None:
    errors = [
        (field, "cannot go with a layout, which fixes the whole board")
        for field in (*Size._fields, "seed")
        if getattr(order, field) is not None
    ]
    if order.difficulty not in (None, Difficulty.CUSTOM):
        errors.append(("difficulty", "must be custom, or left out, with a layout"))
    if order.mode is not Mode.CLASSIC:
        errors.append(("mode", "must be classic, or left out, with a layout"))
    if errors:
        raise Invalid(*errors)


def _size_of(order: Order) -> tuple[Difficulty, Size]:
    missing = [field for field in Size._fields if getattr(order, field) is None]
    if order.difficulty is not Difficulty.CUSTOM and len(missing) == len(Size._fields):
        difficulty = order.difficulty or Difficulty.BEGINNER
        return difficulty, PRESETS[difficulty]
    if order.difficulty in PRESETS:
        raise Invalid(("difficulty", "must be custom, or left out, with rows, cols or mines"))
    if order.rows is None or order.cols is None or order.mines is None:
        why = "is required: a custom board takes rows, cols and mines"
        raise Invalid(*((field, why) for field in missing))
    return Difficulty.CUSTOM, Size(order.rows, order.cols, order.mines)
