"""What the routes for players take."""

from typing import Annotated

from pydantic_core import core_schema

from minesweeper.api.fields import BOOLEAN, OPAQUE, FieldType, integer
from minesweeper.api.requests import Input, PageCursor
from minesweeper.service.players.names import MAX_NAME_BYTES, MAX_NAME_LENGTH, clean_name
from minesweeper.storage.players.following import MAX_FOLLOWED

NAME = FieldType(
    f"a string of 1 to {MAX_NAME_LENGTH} characters",
    core_schema.no_info_after_validator_function(clean_name, core_schema.is_instance_schema(str)),
    {"type": "string", "minLength": 1, "maxLength": MAX_NAME_BYTES},
)


class NewGuest(Input):
    name: Annotated[str | None, NAME] = None
    """1 to 24 characters, by the rules of `PATCH /v1/me`. Without it, one is generated."""


class Refresh(Input):
    refresh_token: Annotated[str, OPAQUE]
    """From the session."""
    fresh: Annotated[bool, BOOLEAN] = False
    """The session gets a second, new refresh token. The first stays valid."""


class Revoke(Input):
    refresh_token: Annotated[str, OPAQUE]
    """The token to end or, with `others`, the one to keep."""
    others: Annotated[bool, BOOLEAN] = False
    """End all the player's tokens but this one. If it is not valid itself, nothing changes (401).
    """


class ExportQuery(Input):
    cursor: PageCursor = None


class Link(Input):
    refresh_token: Annotated[str | None, OPAQUE] = None
    """A guest's, so that a new account becomes that guest and keeps their games."""


class Rename(Input):
    name: Annotated[str, NAME]
    """1 to 24 characters as a reader counts them (grapheme clusters), after trimming and NFC. It
    may take 840 bytes, and 24 code points in one character. Any script will do, but not control
    characters, direction overrides, a name with nothing visible in it, or one that the operator
    refuses. Two players may share a name."""


class Follow(Input):
    player_id: Annotated[str, OPAQUE]
    """The player to follow."""


class FollowingQuery(Input):
    limit: Annotated[int, integer(1, MAX_FOLLOWED)] = MAX_FOLLOWED
    """The most players in a page. By default, one page holds them all."""
    cursor: PageCursor = None
