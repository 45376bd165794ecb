"""What a client is told about this server."""

from typing_extensions import TypedDict

from minesweeper.api.replies import ServerTime


class Preset(TypedDict):
    name: str
    """What requests take as `difficulty`."""
    rows: int
    cols: int
    mines: int


class Limits(TypedDict):
    max_side: int
    """The most rows, or columns, of a custom board."""
    max_batch: int
    """The most moves in one request."""
    no_guess_max_cells: int
    """The most cells of a `no_guess` board."""
    no_guess_max_density: float
    """The largest share of a `no_guess` board's cells that may be mines, from 0 to 1."""


class SignIn(TypedDict):
    """An OpenID Connect provider, whose ID token `POST /v1/accounts` takes."""

    issuer: str
    """Its URL, under which is `/.well-known/openid-configuration`."""
    client_id: str
    """Of a public client: it has no secret, and uses the authorization code flow with PKCE."""


class Config(TypedDict):
    difficulties: list[Preset]
    """The preset sizes."""
    modes: list[str]
    """What requests take as `mode`."""
    limits: Limits
    socket_url: str
    """The WebSocket's address. `asyncapi.json` describes its messages."""
    sign_in: SignIn | None
    """Null where there are only guests, as on a local server."""


class Pong(TypedDict):
    now: ServerTime
