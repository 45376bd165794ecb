"""What all requests share, whether they come as a body or as a path and query string."""

from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from minesweeper.api.fields import OPAQUE, FieldType, integer, one_of
from minesweeper.engine.rules import Mode
from minesweeper.service.errors import Invalid

_MAX_ERRORS = 20
_MAX_ECHO = 64

Limit = Annotated[int, integer(1, 50)]
"""The most items in a page."""
PageCursor = Annotated[str | None, OPAQUE]
"""The `cursor` of the page before. It works only on the list that gave it."""
GameMode = Annotated[Mode, one_of(Mode)]
"""In `no_guess`, deduction clears the board from the first click."""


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


InputT = TypeVar("InputT", bound=Input)


def validate(model: type[InputT], given: Any) -> InputT:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        found = error.errors(include_url=False, include_input=False)[:_MAX_ERRORS]
        raise Invalid(*(_explain(model, details) for details in found)) from None


def _explain(model: type[Input], details: ErrorDetails) -> tuple[str, str]:
    """The field's path, and what is wrong with it."""
    path = ".".join(map(str, details["loc"])) or "body"
    if details["type"] == "value_error":
        return path, str(details["ctx"]["error"])
    *lists, name = [str(step) for step in details["loc"] if not isinstance(step, int)]
    for outer in lists:
        [model] = get_args(model.model_fields[outer].annotation)
    if details["type"] == "extra_forbidden":
        return path, f"is not a known field; the fields are {', '.join(model.model_fields)}"
    field = model.model_fields[name]
    takes = next(
        (it.takes for it in field.metadata if isinstance(it, FieldType)), field.description
    )
    problem = f"must be {takes}" if takes else details["msg"]
    if details["type"] == "missing":
        return path, f"is required, and {problem}" if takes else "is required"
    return path.rpartition(name)[0] + name, problem
