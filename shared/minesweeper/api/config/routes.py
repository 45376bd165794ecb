"""The route that describes the server."""

from minesweeper.api.config import replies
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route

# fmt: off
CONFIG = Route(
    "config.config", "GET /v1/config",
    "Presets, modes, limits and the identity provider",
    Access.PUBLIC, Nothing, replies.Config, needs_sign_in=True, needs_socket_url=True,
    # Every page load asks for it, and it reads no table.
    max_rate=100,
)
PING = Route(
    "config.ping", "SOCKET ping",
    "Keep the socket open; also refuses what no other route takes",
    Access.PUBLIC, Nothing, None,
    id_name="", message="ping", socket_default=True, max_rate=100,
)
# fmt: on
