"""Reading one replay's fields, which may be sloppy, damaged or forged."""

from __future__ import annotations

import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from minesweeper.engine.dealing import DEALER
from minesweeper.engine.game import Status
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.replay import REPLAY_FORMAT, Replay
from minesweeper.engine.rules import MAX_SIDE, MIN_SIDE, Difficulty, Mode, Size, move_limit

_UPGRADE = "a newer release of minesweeper may read it"


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _decimal(value: object) -> object:
    return str(value) if type(value) is int else value


Whole = Annotated[int, BeforeValidator(_not_boolean)]
Word = Annotated[str, BeforeValidator(_word)]


class _Move(BaseModel):
    action: Annotated[Action, BeforeValidator(_word)]
    row: Whole
    col: Whole
    t_ms: Annotated[Whole, Field(ge=-(2**64), le=2**64)] | None = None
    at_ms: Annotated[Whole, Field(ge=0, le=2**64)] | None = None


class _Imported(BaseModel):
    program: str = Field(max_length=100)


class _Replay(BaseModel):
    rows: Whole = Field(ge=MIN_SIDE, le=MAX_SIDE)
    cols: Whole = Field(ge=MIN_SIDE, le=MAX_SIDE)
    mine_cells: list[tuple[Whole, Whole]] = Field(fail_fast=True, max_length=MAX_SIDE**2)
    moves: list[_Move] = Field(fail_fast=True, max_length=move_limit(Size(MAX_SIDE, MAX_SIDE, 1)))
    status: Annotated[Status, BeforeValidator(_word)]
    time_ms: Whole = Field(ge=0, le=2**64)
    client_timed: bool = True
    difficulty: Word = Difficulty.CUSTOM
    mode: Word = Mode.CLASSIC
    dealer: Whole = DEALER
    # A length limit also makes pydantic refuse text that UTF-8 cannot hold.
    seed: Annotated[str, Field(max_length=1000), BeforeValidator(_decimal)] | None = None
    commitment: Word | None = None
    copied_moves: Whole = Field(default=0, ge=0)
    practice: bool = False
    imported: _Imported | None = None
    daily: Annotated[str, Field(max_length=40)] | None = None
    unranked_reasons: list[Annotated[Word, Field(max_length=40)]] = Field(
        default=[], fail_fast=True, max_length=20
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if value is not None}

    def replay(self) -> Replay:
        grid = Grid.of(self.rows, self.cols)
        mines = self._mines(grid)
        size = Size(self.rows, self.cols, mines.bit_count())
        return Replay(
            size,
            mines,
            self._moves(grid, move_limit(size)),
            self.status,
            self.time_ms,
            self.client_timed,
            next((known for known in Difficulty if known == self.difficulty), Difficulty.CUSTOM),
            self._mode(),
            self.dealer,
            self.seed,
            self.commitment,
            self._arrivals(),
            self._copied_moves(),
            self.practice,
            self.daily,
            self.unranked_reasons,
            self.imported.program if self.imported else None,
        )

    def _copied_moves(self) -> int:
        if self.copied_moves > len(self.moves):
            raise ValueError(f"copied_moves: is more than the {len(self.moves)} moves")
        return self.copied_moves

    def _arrivals(self) -> list[int | None] | None:
        if all(move.at_ms is None for move in self.moves):
            return None
        return [move.at_ms for move in self.moves]

    def _mines(self, grid: Grid) -> Cells:
        mines = 0
        for index, (row, col) in enumerate(self.mine_cells):
            cell = _on_board(grid, row, col, f"mine_cells[{index}]")
            if cell & mines:
                raise ValueError(f"mine_cells[{index}]: ({row}, {col}) is listed twice")
            mines |= cell
        if mines in (0, grid.everywhere):
            raise ValueError(f"mine_cells: should hold from 1 to {grid.size - 1} mines")
        return mines

    def _moves(self, grid: Grid, limit: int) -> list[Move]:
        if len(self.moves) > limit:
            raise ValueError(f"moves: this board takes at most {limit}, not {len(self.moves)}")
        for index, move in enumerate(self.moves):
            _on_board(grid, move.row, move.col, f"moves[{index}]")
        return [Move(move.action, move.row, move.col, move.t_ms) for move in self.moves]

    def _mode(self) -> Mode:
        """The mode and the dealer matter only where there is a seed to deal from."""
        if self.seed is None:
            return next((known for known in Mode if known == self.mode), Mode.CLASSIC)
        if not 1 <= self.dealer <= DEALER:
            raise ValueError(f"dealer: {brief(self.dealer)} is unknown; {_UPGRADE}")
        if self.mode not in list(Mode):
            raise ValueError(f"mode: {brief(self.mode)} is unknown; {_UPGRADE}")
        return Mode(self.mode)


class _Header(BaseModel):
    format: Whole | None = None


FIELDS = frozenset({*_Header.model_fields, *_Replay.model_fields})


def replay_from(fields: dict[str, Any]) -> Replay:
    """Raises ValueError, which names the field and its fault."""
    try:
        # First, since a newer format may have changed any other field.
        if (number := _Header.model_validate(fields).format) not in (None, REPLAY_FORMAT):
            raise ValueError(f"format: {brief(number)} is unknown; {_UPGRADE}")
        return _Replay.model_validate(fields).replay()
    except ValidationError as error:
        raise ValueError(_explain(error)) from None


def _on_board(grid: Grid, row: int, col: int, field: str) -> Cells:
    if not grid.contains(row, col):
        raise ValueError(
            f"{field}: ({brief(row)}, {brief(col)}) is off the {grid.rows} by {grid.cols} board"
        )
    return grid.at(row, col)


def _explain(error: ValidationError) -> str:
    causes = []
    for problem in error.errors():
        field = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in problem["loc"])
        if problem["type"] == "missing":
            causes.append(f"{field[1:]}: is missing")
            continue
        message = _PLAINER.get(problem["type"]) or problem["msg"]
        if problem["type"] == "too_long" and len(problem["loc"]) == 1:
            message = f"should hold at most {problem['ctx']['max_length']}"
        message = message.removeprefix("Input ").removeprefix("Value error, ")
        causes.append(f"{field[1:]}: {message}, not {brief(problem['input'])}")
    return "; ".join(causes)


_PLAINER = {
    **dict.fromkeys(
        ("int_type", "int_parsing", "int_parsing_size", "int_from_float", "finite_number"),
        "should be a whole number",
    ),
    **dict.fromkeys(("tuple_type", "too_long"), "should be [row, col]"),
    "model_type": "should be an object",
    "string_unicode": "should be valid Unicode text",
}


def brief(value: object, longest: int = 40) -> str:
    if isinstance(value, list | dict):
        return f"a list of {len(value)}" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return text if len(text) <= longest else text[:longest] + "..."
