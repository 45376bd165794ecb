"""The route that describes the server."""

from minesweeper.api.config import replies
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route

# fmt: off
CONFIG = Route(
    "config", "GET /v1/config", "Presets, modes, limits and the identity provider",
    Access.PUBLIC, Nothing, replies.Config, needs_sign_in=True,
)
# fmt: on
