"""The rows of the route table that only the socket has."""

from minesweeper.api.grants import allow
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import MATCHES

# API Gateway's own route keys: for a message that matches no other, and for a socket that closes.
DEFAULT_KEY = "$default"
DISCONNECT_KEY = "$disconnect"

# fmt: off
WATCH = Route(
    "watch", "SOCKET watch", "A match now, and a push whenever it changes",
    Access.OPTIONAL, Nothing, None,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem"),),
    refusals=("not_found", "rate_limited"), id_name="match_id", message="watch", max_rate=100,
)
UNWATCH = Route(
    "unwatch", "SOCKET $disconnect", "Free a closed socket's place among the spectators",
    Access.PUBLIC, Nothing, None,
    (allow(MATCHES, "GetItem", "UpdateItem", "DeleteItem"),),
    id_name="", message=DISCONNECT_KEY,
)
PING = Route(
    "ping", "SOCKET ping", "Keep the socket open; also refuses what no other route takes",
    Access.PUBLIC, Nothing, None,
    id_name="", message="ping", max_rate=100,
)
# fmt: on
