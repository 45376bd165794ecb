"""A call as a transport hands it over, who makes it, and the request that a handler gets."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias

from minesweeper.api.requests import InputT
from minesweeper.api.route import Access, Route
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Unauthorized
from minesweeper.service.players import access_tokens

Body: TypeAlias = Mapping[str, Any] | None


class Call(NamedTuple):
    """What a transport found in its message. Nothing in it has been checked yet."""

    request_id: str
    address: str
    path_id: str
    read_token: Callable[[], str]
    """Raises Unauthorized, saying how this transport takes a token."""
    read_input: Callable[[], Any]
    """Called only once the caller is known."""
    idempotency_key: str = ""
    identity: tuple[str, str] | None = None
    """The issuer and subject that the gateway's authorizer has verified."""
    connection_id: str = ""
    max_cells: int | None = None
    """The largest board whose replies this transport can carry."""


class Response(NamedTuple):
    status: int
    body: Body
    headers: Mapping[str, str]


@dataclass(slots=True)
class Request(Generic[InputT]):
    backend: Backend
    call: Call
    input: InputT
    player_id: str
    """Empty where the route does not demand an access token."""
    metrics: dict[str, int]
    status: int
    """Of the reply. It starts as the route's, and a handler may change it."""
    reply_headers: dict[str, str] = field(default_factory=dict)

    @property
    def path_id(self) -> str:
        return self.call.path_id

    @property
    def identity(self) -> tuple[str, str]:
        return _identity(self.call)

    def caller_if_known(self) -> str:
        """For a route where a token is optional: its player's id, or nothing for a bad one."""
        with suppress(Unauthorized):
            return authenticate(Access.PLAYER, self.call, self.backend)
        return ""


def authenticate(access: Access, call: Call, backend: Backend) -> str:
    if access in (Access.PLAYER, Access.MODERATOR):
        return access_tokens.bearer_of(backend, call.read_token()).player_id
    if access is Access.ACCOUNT:
        _identity(call)
    return ""


def authorize(route: Route[Any], call: Call, backend: Backend) -> None:
    """For a route that `checks_sign_out`, once the caller is authenticated."""
    # Imported here so that a move's cold start does not load the store of players.
    from minesweeper.service.players.roles import require_moderator, require_signed_in

    try:
        bearer = access_tokens.bearer_of(backend, call.read_token())
    except Unauthorized:
        if route.access is Access.OPTIONAL:
            return
        raise
    player = require_signed_in(backend, bearer)
    if route.access is Access.MODERATOR:
        require_moderator(player)


def _identity(call: Call) -> tuple[str, str]:
    if call.identity is None:
        raise Unauthorized("No identity provider of this server has verified the bearer.")
    return call.identity
