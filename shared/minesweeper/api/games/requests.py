"""What the routes for games take."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, MAX_INTEGER, FieldType, integer, one_of, whole_number
from minesweeper.api.requests import GameMode, Input, Limit, PageCursor
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import (
    MAX_SEED_LENGTH,
    MAX_SIDE,
    MIN_SIDE,
    Difficulty,
    Mode,
    Size,
    move_limit,
)
from minesweeper.service.games import batches
from minesweeper.storage.games.stored_game import GameList

MAX_BATCH = 100
_BATCH = f"a list of 1 to {MAX_BATCH} moves"
_MOST_MOVES = move_limit(Size(MAX_SIDE, MAX_SIDE, 1))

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
_AFTER = integer(0, MAX_INTEGER, "from 0 up: the moves_count as last seen")

Version = Annotated[int, _VERSION]
"""The `version` of the game as last seen; in a match, `me.version`."""
Coordinate = Annotated[int, COORDINATE]
"""Counted from 0, from the top left."""
ClientTime = Annotated[int | None, integer(-MAX_INTEGER, MAX_INTEGER)]
"""Milliseconds since the first reveal by your own clock; in a match, since `starts_at`. It goes
into the replay and the review, and never into `time_ms`. It is raised to the previous move's if it
is lower. Without it, the server's elapsed time is stored."""
Side = Annotated[int | None, integer(MIN_SIDE, MAX_SIDE)]


class NewGame(Input):
    """Takes a `difficulty`; or `rows`, `cols` and `mines`; or a `layout`."""

    difficulty: Annotated[Difficulty | None, one_of(Difficulty)] = None
    """A preset. Without it or a size, `beginner`. With a size or a layout, only `custom`."""
    rows: Side = None
    """Of a custom board, with `cols` and `mines`."""
    cols: Side = None
    """Of a custom board, with `rows` and `mines`."""
    mines: Annotated[int | None, integer(1, MAX_SIDE**2 - 1, "from 1 to rows * cols - 1")] = None
    """How many a custom board has. At least one cell must be safe."""
    layout: Annotated[list[str] | None, LAYOUT] = None
    """Exactly these mines, a string a row: `*` is a mine and `.` is safe. The first click may hit
    one. It makes a practice game, and takes no size, `seed` or other mode than `classic`."""
    mode: GameMode = Mode.CLASSIC
    seed: Annotated[str | None, SEED] = None
    """Deals the same board again for the same size, mode and first click. It makes a practice game.
    """
    copied_moves: Annotated[int, integer(0, _MOST_MOVES)] = 0
    """Makes a retry, and goes only with a `layout`. Send that many moves of another game first: the
    clock, figures, review and analysis count from after them."""


class Reveal(Input):
    version: Version
    row: Coordinate
    col: Coordinate
    t_ms: ClientTime = None


class Flag(Input):
    version: Version
    row: Coordinate
    col: Coordinate
    flagged: Annotated[bool, BOOLEAN] = True
    """False clears the flag."""
    t_ms: ClientTime = None


class BatchMove(Input):
    action: Annotated[Action, one_of(Action)]
    """`chord` reveals the unflagged neighbours of an open number that has as many flags beside it.
    A move that cannot apply to its cell has no effect, and is no error."""
    row: Coordinate
    col: Coordinate
    t_ms: ClientTime = None


class Batch(Input):
    """Moves that are stored whole or not at all, before you see any of their outcome. It takes
    either `after` or `version`."""

    after: Annotated[int | None, _AFTER] = None
    """The `moves_count` as last seen; in a match, `me.moves_count`. `moves` then holds every move
    made since, also those that other requests are carrying."""
    version: Annotated[int | None, _VERSION, Field(validate_default=True)] = None
    """The `version` as last seen, for a client that has one request in flight at a time; in a
    match, `me.version`."""
    warm_up: Annotated[bool, BOOLEAN] = False
    """Only read the game. Send it before the first click, to get the cold start and the CORS
    preflight out of the way."""
    moves: Annotated[list[BatchMove], Field(max_length=MAX_BATCH, description=_BATCH)]
    """1 to 100 moves in the order made, or none with `warm_up`."""

    @field_validator("version", mode="wrap")
    @classmethod
    def _either_this_or_after(
        cls, given: Any, parse: ValidatorFunctionWrapHandler, seen: ValidationInfo
    ) -> int | None:
        version = None if given is None else parse(given)
        # An `after` that is missing here has been refused already.
        if "after" in seen.data and (version is None) == (seen.data["after"] is None):
            required = f"is required, and must be {_VERSION.takes}, unless there is an after"
            raise ValueError(required if version is None else "must be left out with after")
        return version

    @field_validator("moves")
    @classmethod
    def _empty_only_to_warm_up(cls, moves: list[BatchMove], seen: ValidationInfo) -> Any:
        if bool(moves) == bool(seen.data.get("warm_up")):
            raise ValueError("must be empty with warm_up" if moves else f"must be {_BATCH}")
        return moves

    def parsed(self) -> batches.Batch:
        moves = [Move(move.action, move.row, move.col, move.t_ms) for move in self.moves]
        return batches.Batch(moves, self.version, self.after or 0)


class AbandonQuery(Input):
    version: Annotated[int | None, _VERSION] = None
    """The `version` as last seen. With it, a game that another device has moved on is kept (409).
    """


class GameListQuery(Input):
    status: Annotated[GameList, one_of(GameList)] = GameList.PLAYING
    """`finished` lists both wins and losses."""
    limit: Limit = 20
    cursor: PageCursor = None
