"""A row of the route table. The string under a row is its description in the API's documents."""

from dataclasses import dataclass
from enum import Enum, auto
from types import ModuleType
from typing import Any, Generic

from minesweeper.api.grants import PROFILES, SHARES, Grant
from minesweeper.api.requests import InputT

# The WebSocket API's own route keys: for a message that matches no other, and for a socket that
# opens or has closed. Those two events carry no message, and get no reply.
DEFAULT_KEY = "$default"
CONNECT_KEY = "$connect"
DISCONNECT_KEY = "$disconnect"
EVENT_KEYS = {"CONNECT": CONNECT_KEY, "DISCONNECT": DISCONNECT_KEY}

MAX_BODY_BYTES = 64 * 1024


class Access(Enum):
    PUBLIC = auto()
    OPTIONAL = auto()
    """Public, but a good access token may show more."""
    PLAYER = auto()
    MODERATOR = auto()
    """A player whose stored profile has the role, and no ban."""
    ACCOUNT = auto()
    """The identity provider's JWT, which the gateway checks."""


@dataclass(frozen=True)
class Route(Generic[InputT]):
    module: str
    """Its handler's module in `minesweeper_functions`, as `subject.name`."""
    key: str
    """`METHOD /path`, or `SOCKET type` for a route that only the socket has."""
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
    """Its function's environment names the identity provider."""
    issues_tokens: bool = False
    idempotent: bool = False
    """It takes an Idempotency-Key, and answers with the Location of what it made."""
    max_rate: int | None = None
    """Requests a second at the default daily limit, in place of the default for its kind."""
    max_body_bytes: int = MAX_BODY_BYTES
    costly: bool = False
    """It can take seconds of CPU, so each caller gets a share of that. The grant and the refusal
    that this takes are added to the row."""
    is_move: bool = False
    """It makes no look-up of its caller, so a signed-out device can use it for up to an hour."""
    sensitive: bool = False
    """It changes nothing, but must be refused to a signed-out device all the same."""
    id_name: str = "game_id"
    """What the log and a socket's message call the `{id}` in its path."""
    message: str | None = None
    """The `type` of the socket's message that its function also takes."""
    socket_default: bool = False
    """It also gets the socket's messages that name no route, and refuses them."""
    needs_socket_url: bool = False
    needs_hold_times: bool = False
    """It reads the operator's `hold_under`: it can win a game, rate a duel or show a rating."""
    own_function: bool = False
    """It gets a Lambda function and a role of its own, instead of sharing its subject's."""
    tag: str = ""
    """Its OpenAPI tag, if that is not its subject. Generated clients name their modules by it."""

    def __post_init__(self) -> None:
        if self.checks_sign_out and not any(PROFILES.is_within(it) for it in self.grants):
            object.__setattr__(self, "grants", (*self.grants, PROFILES))
        if self.costly:
            for name, added in (("grants", SHARES), ("refusals", "rate_limited")):
                object.__setattr__(self, name, tuple(dict.fromkeys((*getattr(self, name), added))))

    @property
    def subject(self) -> str:
        return self.module.partition(".")[0]

    @property
    def name(self) -> str:
        return self.module.partition(".")[2]

    @property
    def method(self) -> str:
        return self.key.partition(" ")[0]

    @property
    def path(self) -> str:
        return self.key.partition(" ")[2]

    @property
    def socket_only(self) -> bool:
        return self.method == "SOCKET"

    @property
    def is_socket_event(self) -> bool:
        return self.message in EVENT_KEYS.values()

    @property
    def socket_keys(self) -> tuple[str, ...]:
        """The WebSocket API's route keys that lead to it."""
        if self.message is None:
            return ()
        return (self.message, DEFAULT_KEY) if self.socket_default else (self.message,)

    @property
    def has_body(self) -> bool:
        return self.key.startswith(("POST", "PATCH"))

    @property
    def is_public_read(self) -> bool:
        return self.method == "GET" and self.access in (Access.PUBLIC, Access.OPTIONAL)

    @property
    def checks_sign_out(self) -> bool:
        """It reads its caller's profile first. The grant that this takes is added to the row."""
        if self.access in (Access.PUBLIC, Access.ACCOUNT) or self.is_move:
            return False
        return self.method != "GET" or self.sensitive or self.access is Access.MODERATOR

    @property
    def needs_key(self) -> bool:
        return self.access is not Access.PUBLIC or self.issues_tokens


def rows_in(module: ModuleType) -> list[Route[Any]]:
    """The rows that a subject's `routes.py` declares."""
    return [row for row in vars(module).values() if isinstance(row, Route)]
