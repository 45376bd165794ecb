"""A row of the route table."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic

from minesweeper.api.grants import Grant
from minesweeper.api.requests import InputT


class Access(Enum):
    PUBLIC = auto()
    OPTIONAL = auto()
    """Public, but a good access token may show more."""
    PLAYER = auto()
    MODERATOR = auto()
    """A player whose stored profile has the role. The row must grant GetItem on players."""
    ACCOUNT = auto()
    """The identity provider's JWT, which the gateway checks."""


@dataclass(frozen=True)
class Route(Generic[InputT]):
    name: str
    """Its module in `minesweeper_functions`."""
    key: str
    summary: str
    access: Access
    takes: type[InputT]
    reply: type | None
    grants: tuple[Grant, ...] = ()
    status: int = 200
    repeat_status: int | None = None
    """Its status when what it would make is already there, if that differs."""
    refusals: tuple[str, ...] = ()
    """Error codes besides those that follow from its access and its input."""
    needs_sign_in: bool = False
    """Its function is told of the identity provider."""
    issues_tokens: bool = False
    idempotent: bool = False
    """It takes an Idempotency-Key, and answers with the Location of what it made."""
    max_rate: int | None = None
    """Requests a second, in place of the default for its kind. Never over the stage's throttle."""
    costly: bool = False
    """It can take seconds of CPU, so the local server runs its requests one at a time."""
    id_name: str = "game_id"
    """What the log and a socket's message call the `{id}` in its path."""
    message: str | None = None
    """The `type` of the socket's message that its function also takes."""
    needs_socket_url: bool = False

    @property
    def method(self) -> str:
        return self.key.partition(" ")[0]

    @property
    def path(self) -> str:
        return self.key.partition(" ")[2]

    @property
    def has_body(self) -> bool:
        return self.key.startswith(("POST", "PATCH"))

    @property
    def is_public_read(self) -> bool:
        return self.method == "GET" and self.access in (Access.PUBLIC, Access.OPTIONAL)

    @property
    def needs_key(self) -> bool:
        return self.access is not Access.PUBLIC or self.issues_tokens
