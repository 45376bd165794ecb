"""What the routes for players take."""

from typing import Annotated

from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, OPAQUE, FieldType
from minesweeper.api.requests import Input, OptionalOpaque
from minesweeper.service.players.names import MAX_NAME_BYTES, MAX_NAME_LENGTH, clean_name

NAME = FieldType(
    f"a string of 1 to {MAX_NAME_LENGTH} characters",
    core_schema.no_info_after_validator_function(clean_name, core_schema.is_instance_schema(str)),
    {
        "type": "string",
        "minLength": 1,
        "maxLength": MAX_NAME_BYTES,
        "description": f"1 to {MAX_NAME_LENGTH} characters as a reader counts them.",
    },
)


class NewGuest(Input):
    name: Annotated[str | None, NAME] = None


class Refresh(Input):
    """With `fresh`, the session has a second, new refresh token. The first stays valid."""

    refresh_token: Annotated[str, OPAQUE]
    fresh: Annotated[bool, BOOLEAN] = False


class Revoke(Input):
    """Ends this token, or with `others` all the player's tokens but this one."""

    refresh_token: Annotated[str, OPAQUE]
    others: Annotated[bool, BOOLEAN] = False


class ExportQuery(Input):
    cursor: OptionalOpaque = None


class Link(Input):
    refresh_token: OptionalOpaque = None


class Rename(Input):
    name: Annotated[str, NAME]
