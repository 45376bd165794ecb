"""The route that describes the server."""

from minesweeper.api.config import replies
from minesweeper.api.requests import Nothing
from minesweeper.api.route import CONNECT_KEY, Access, Route

# fmt: off
CONFIG = Route(
    "config.config", "GET /v1/config",
    "Presets, modes, limits and the identity provider",
    Access.PUBLIC, Nothing, replies.Config, needs_sign_in=True, needs_socket_url=True,
    # Every page load asks for it, and it reads no table.
    max_rate=100,
)
"""What a client needs to know about this server before it plays or signs in."""
PING = Route(
    "config.ping", "SOCKET ping",
    "Keep the socket open",
    Access.PUBLIC, Nothing, replies.Pong,
    id_name="", message="ping", socket_default=True, max_rate=100,
)
"""On AWS a socket is closed after ten idle minutes, and after two hours in any case."""
CONNECT = Route(
    "config.connect", "SOCKET $connect",
    "Open a socket",
    Access.PUBLIC, Nothing, None,
    id_name="", message=CONNECT_KEY, max_rate=50,
)
# fmt: on
