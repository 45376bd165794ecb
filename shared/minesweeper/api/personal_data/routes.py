"""The routes for export and erasure."""

from functools import partial

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.players import requests
from minesweeper.api.players.export_replies import ExportPage
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, MATCHES, PLAYERS, SCORES

_route = partial(Route, tag="players")

# fmt: off
EXPORT = _route(
    "personal_data.export_data", "GET /v1/me/export",
    "A page of all that is stored about you",
    Access.PLAYER, requests.ExportQuery, ExportPage,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "Query"),
        allow(SCORES, "GetItem", "Query"),
        allow(GAMES, "BatchGetItem"),
        allow_index_query(GAMES),
        # As in any read, a match whose time has run out has its end stored.
        allow(MATCHES, "Query", "BatchGetItem", "GetItem", "PutItem"),
    ),
    max_rate=2, costly=True, needs_hold_times=True, sensitive=True,
)
"""Follow `cursor` until it is null, and join the lists of the same name. A page holds about 500 KB
or 200 records."""
ERASE = _route(
    "personal_data.erase", "DELETE /v1/me",
    "Erase yourself, with all your games and scores",
    Access.PLAYER, Nothing, None,
    (allow(PLAYERS, "UpdateItem"),),
    status=202,
)
"""It cannot be undone, and may be repeated. From then on you cannot start a game or refresh a
token, and your name is gone. Shortly after, your games, scores, ratings, tokens and the link to
your account are deleted, as is your user in the deployment's own Cognito pool. Your seats in
matches stay, without a name or a replay."""
# fmt: on
