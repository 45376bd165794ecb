"""What the routes for games take."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, MAX_INTEGER, FieldType, integer, one_of, whole_number
from minesweeper.api.requests import GameMode, Input, Limit, OptionalOpaque
from minesweeper.engine.moves import Action
from minesweeper.engine.rules import MAX_SEED_LENGTH, MAX_SIDE, MIN_SIDE, Difficulty, Mode
from minesweeper.storage.games.stored_game import GameList

MAX_BATCH = 100
_BATCH = f"a list of 1 to {MAX_BATCH} moves"

# The engine checks a cell and a layout, as it can say more about what is wrong with them.
COORDINATE = FieldType(
    "an integer from 0 to the board's last row or column",
    whole_number(),
    {"type": "integer", "minimum": 0},
)
LAYOUT = FieldType(
    "a list of equally long strings of '*' and '.'",
    core_schema.list_schema(core_schema.str_schema(), fail_fast=True),
    {
        "type": "array",
        "items": {"type": "string", "pattern": f"^[*.]{{{MIN_SIDE},{MAX_SIDE}}}$"},
        "minItems": MIN_SIDE,
        "maxItems": MAX_SIDE,
    },
)
_SEED_TEXT = core_schema.str_schema(min_length=1, max_length=MAX_SEED_LENGTH)
SEED = FieldType(
    f"1 to {MAX_SEED_LENGTH} characters of valid Unicode, or an integer",
    core_schema.no_info_before_validator_function(
        lambda seed: str(int(seed)) if type(seed) in (int, float) and seed % 1 == 0 else seed,
        _SEED_TEXT,
        json_schema_input_schema=core_schema.union_schema([_SEED_TEXT, core_schema.int_schema()]),
    ),
)

_VERSION = integer(0, MAX_INTEGER, "from 0 up: the version of the game as last seen")

Version = Annotated[int, _VERSION]
Coordinate = Annotated[int, COORDINATE]
Side = Annotated[int | None, integer(MIN_SIDE, MAX_SIDE)]


class NewGame(Input):
    """Takes a difficulty; or rows, cols and mines; or a layout."""

    difficulty: Annotated[Difficulty | None, one_of(Difficulty)] = None
    rows: Side = None
    cols: Side = None
    mines: Annotated[int | None, integer(1, MAX_SIDE**2 - 1, "from 1 to rows * cols - 1")] = None
    layout: Annotated[list[str] | None, LAYOUT] = None
    mode: GameMode = Mode.CLASSIC
    seed: Annotated[str | None, SEED] = None


class Reveal(Input):
    version: Version
    row: Coordinate
    col: Coordinate


class Flag(Input):
    version: Version
    row: Coordinate
    col: Coordinate
    flagged: Annotated[bool, BOOLEAN] = True


class BatchMove(Input):
    action: Annotated[Action, one_of(Action)]
    row: Coordinate
    col: Coordinate
    t_ms: Annotated[int | None, integer(-MAX_INTEGER, MAX_INTEGER)] = None


class Batch(Input):
    """Takes 1 to 100 moves. With `warm_up` it takes none, and only reads the game."""

    version: Version
    warm_up: Annotated[bool, BOOLEAN] = False
    moves: Annotated[list[BatchMove], Field(max_length=MAX_BATCH, description=_BATCH)]

    @field_validator("moves")
    @classmethod
    def _empty_only_to_warm_up(cls, moves: list[BatchMove], seen: ValidationInfo) -> Any:
        if bool(moves) == bool(seen.data.get("warm_up")):
            raise ValueError("must be empty with warm_up" if moves else f"must be {_BATCH}")
        return moves


class AbandonQuery(Input):
    version: Annotated[int | None, _VERSION] = None


class GameListQuery(Input):
    status: Annotated[GameList, one_of(GameList)] = GameList.PLAYING
    limit: Limit = 20
    cursor: OptionalOpaque = None
