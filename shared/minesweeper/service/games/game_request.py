"""From what a player asks for to a game that is ready to play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS, Difficulty, InvalidSetup, Mode, Size
from minesweeper.service.errors import Invalid


class GameRequest(NamedTuple):
    difficulty: Difficulty | None = None
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    layout: Sequence[str] | None = None
    mode: Mode = Mode.CLASSIC
    seed: str | None = None
    copied_moves: int = 0

    @property
    def practice(self) -> bool:
        return self.seed is not None or self.layout is not None


def build_game(wanted: GameRequest, server_seed: str) -> tuple[Difficulty, Game]:
    try:
        if wanted.layout is not None:
            _refuse_all_but_the_layout(wanted)
            return Difficulty.CUSTOM, Game.from_layout(wanted.layout).as_retry(wanted.copied_moves)
        if wanted.copied_moves:
            raise Invalid(("copied_moves", "goes only with a layout"))
        difficulty, size = _size_of(wanted)
        seed = server_seed if wanted.seed is None else wanted.seed
        return difficulty, Game.seeded(size, seed, wanted.mode)
    except InvalidSetup as error:
        raise Invalid((error.field, error.message)) from None


def _refuse_all_but_the_layout(wanted: GameRequest) -> None:
    errors = [
        (field, "cannot go with a layout, which fixes the whole board")
        for field in (*Size._fields, "seed")
        if getattr(wanted, field) is not None
    ]
    if wanted.difficulty not in (None, Difficulty.CUSTOM):
        errors.append(("difficulty", "must be custom, or left out, with a layout"))
    if wanted.mode is not Mode.CLASSIC:
        errors.append(("mode", "must be classic, or left out, with a layout"))
    if errors:
        raise Invalid(*errors)


def _size_of(wanted: GameRequest) -> tuple[Difficulty, Size]:
    missing = [field for field in Size._fields if getattr(wanted, field) is None]
    if wanted.difficulty is not Difficulty.CUSTOM and len(missing) == len(Size._fields):
        difficulty = wanted.difficulty or Difficulty.BEGINNER
        return difficulty, PRESETS[difficulty]
    if wanted.difficulty in PRESETS:
        raise Invalid(("difficulty", "must be custom, or left out, with rows, cols or mines"))
    if wanted.rows is None or wanted.cols is None or wanted.mines is None:
        why = "is required: a custom board takes rows, cols and mines"
        raise Invalid(*((field, why) for field in missing))
    return Difficulty.CUSTOM, Size(wanted.rows, wanted.cols, wanted.mines)
