"""What each route takes, from its body or from its path and query string."""

from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from minesweeper.api.fields import (
    MAX_INTEGER,
    Boolean,
    Coordinate,
    Day,
    FieldType,
    Integer,
    Layout,
    Name,
    OneOf,
    Opaque,
    Seed,
)
from minesweeper.engine.moves import Action
from minesweeper.engine.rules import MAX_SIDE, MIN_SIDE, PRESETS, Difficulty, Mode
from minesweeper.service.errors import Invalid
from minesweeper.storage.games.stored_game import GameList
from minesweeper.storage.scores.leaderboard import Period

MAX_BATCH = 100
_BATCH_SIZE = f"must be a list of 1 to {MAX_BATCH} moves"
_MAX_ERRORS = 20
_MAX_ECHO = 64

Version = Annotated[int, Integer(0, MAX_INTEGER, "from 0 up: the version of the game as last seen")]
Place = Annotated[int, Coordinate()]
Side = Annotated[int | None, Integer(MIN_SIDE, MAX_SIDE)]
Limit = Annotated[int, Integer(1, 50)]
OptionalOpaque = Annotated[str | None, Opaque()]
GameMode = Annotated[Mode, OneOf(Mode)]


class Input(BaseModel):
    # Building is deferred so that a function pays only for its own route's model.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _treat_null_as_missing(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("must be a JSON object")
        known = cls.__pydantic_fields__
        return {
            # An unknown name is about to be echoed in an error, so it is made short and plain.
            (name if name in known else repr(name[:_MAX_ECHO])[1:-1]): value
            for name, value in given.items()
            if value is not None or name not in known
        }


class Nothing(Input):
    pass


class NewGuest(Input):
    name: Annotated[str | None, Name()] = None


class Refresh(Input):
    refresh_token: Annotated[str, Opaque()]


class Link(Input):
    refresh_token: OptionalOpaque = None


class Rename(Input):
    name: Annotated[str, Name()]


class NewGame(Input):
    """Takes a difficulty; or rows, cols and mines; or a layout."""

    difficulty: Annotated[Difficulty | None, OneOf(Difficulty)] = None
    rows: Side = None
    cols: Side = None
    mines: Annotated[int | None, Integer(1, MAX_SIDE**2 - 1, "from 1 to rows * cols - 1")] = None
    layout: Annotated[list[str] | None, Layout()] = None
    mode: GameMode = Mode.CLASSIC
    seed: Annotated[str | None, Seed()] = None


class Reveal(Input):
    version: Version
    row: Place
    col: Place


class Flag(Input):
    version: Version
    row: Place
    col: Place
    flagged: Annotated[bool, Boolean()] = True


class BatchMove(Input):
    action: Annotated[Action, OneOf(Action)]
    row: Place
    col: Place
    t_ms: Annotated[int | None, Integer(-MAX_INTEGER, MAX_INTEGER)] = None


class Batch(Input):
    """Takes 1 to 100 moves. With `warm_up` it takes none, and only reads the game."""

    version: Version
    warm_up: Annotated[bool, Boolean()] = False
    moves: Annotated[list[BatchMove], Field(max_length=MAX_BATCH)]

    @field_validator("moves")
    @classmethod
    def _empty_only_to_warm_up(cls, moves: list[BatchMove], seen: ValidationInfo) -> Any:
        if bool(moves) == bool(seen.data.get("warm_up")):
            raise ValueError("must be empty with warm_up" if moves else _BATCH_SIZE)
        return moves


class GameListQuery(Input):
    status: Annotated[GameList, OneOf(GameList)] = GameList.PLAYING
    limit: Limit = 20
    cursor: OptionalOpaque = None


class LeaderboardQuery(Input):
    difficulty: Annotated[Difficulty, OneOf(PRESETS)]
    mode: GameMode = Mode.CLASSIC
    period: Annotated[Period, OneOf(Period)] = Period.ALL
    on: Annotated[date | None, Day()] = None


class LeaderboardPageQuery(LeaderboardQuery):
    limit: Limit = 20
    cursor: OptionalOpaque = None


class LeaderboardAroundQuery(LeaderboardQuery):
    around: Annotated[int, Integer(0, 10)] = 2


InputT = TypeVar("InputT", bound=Input)


def validate(model: type[InputT], given: Any) -> InputT:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        found = error.errors(include_url=False, include_input=False)[:_MAX_ERRORS]
        raise Invalid(*(_explain(model, details) for details in found)) from None


def _explain(model: type[Input], details: ErrorDetails) -> tuple[str, str]:
    place = details["loc"]
    field = ".".join(map(str, place)) if place else "body"
    fields = (BatchMove if len(place) > 1 else model).model_fields
    match details["type"]:
        case "value_error":
            return field, str(details["ctx"]["error"])
        case "missing":
            return field, f"is required, and {_what_it_takes(fields[str(place[-1])])}"
        case "extra_forbidden":
            return field, f"is not a known field; the fields are {', '.join(fields)}"
        case "list_type" | "too_long":
            return field, _BATCH_SIZE
    return field, details["msg"]


def _what_it_takes(field: FieldInfo) -> str:
    for kind in (note for note in field.metadata if isinstance(note, FieldType)):
        try:
            kind.read(None)
        except ValueError as error:
            return str(error)
    return _BATCH_SIZE
