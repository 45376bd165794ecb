"""The routes for sessions and profiles."""

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.players import replies, requests
from minesweeper.api.players.export_replies import ExportPage
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, MATCHES, PLAYERS, SCORES

# Anyone can sign up without a token, and each call stores a player for good.
_SIGN_UP_RATE = 50

# fmt: off
CREATE_GUEST = Route(
    "create_guest", "POST /v1/players", "Create a guest",
    Access.PUBLIC, requests.NewGuest, replies.Session,
    (allow(PLAYERS, "GetItem", "UpdateItem", "PutItem"),),
    status=201, refusals=("rate_limited",), issues_tokens=True, max_rate=_SIGN_UP_RATE,
)
REFRESH = Route(
    "refresh", "POST /v1/tokens", "Get a fresh access token",
    Access.PUBLIC, requests.Refresh, replies.Session,
    (allow(PLAYERS, "GetItem", "PutItem", "ConditionCheckItem"),),
    refusals=("unauthorized",), issues_tokens=True,
)
REVOKE = Route(
    "revoke", "POST /v1/tokens/revoke", "Sign out here, or everywhere else",
    Access.PUBLIC, requests.Revoke, None,
    (allow(PLAYERS, "GetItem", "Query", "DeleteItem", "ConditionCheckItem"),),
    status=204, refusals=("unauthorized",), max_rate=_SIGN_UP_RATE,
)
SIGN_IN = Route(
    "sign_in", "POST /v1/accounts", "Sign in, and bind a guest to a new account",
    Access.ACCOUNT, requests.Link, replies.AccountSession,
    (allow(PLAYERS, "GetItem", "PutItem", "UpdateItem", "ConditionCheckItem"),),
    refusals=("already_linked",), needs_sign_in=True, issues_tokens=True, max_rate=_SIGN_UP_RATE,
)
PROFILE = Route(
    "profile", "GET /v1/me", "Your profile and stats",
    Access.PLAYER, Nothing, replies.Profile,
    (allow(PLAYERS, "GetItem"), allow(SCORES, "GetItem"), allow(MATCHES, "Query")),
)
RENAME = Route(
    "rename", "PATCH /v1/me", "Change your name",
    Access.PLAYER, requests.Rename, replies.Profile,
    (allow(PLAYERS, "GetItem", "UpdateItem"), allow(SCORES, "GetItem"), allow(MATCHES, "Query")),
    refusals=("forbidden",),
)
EXPORT = Route(
    "export_data", "GET /v1/me/export", "A page of all that is stored about you",
    Access.PLAYER, requests.ExportQuery, ExportPage,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "Query"),
        allow(SCORES, "GetItem", "Query"),
        allow(GAMES, "BatchGetItem"),
        allow_index_query(GAMES),
        # As in any read, a match whose time has run out has its end stored.
        allow(MATCHES, "Query", "BatchGetItem", "GetItem", "PutItem"),
    ),
    max_rate=5, costly=True,
)
ERASE = Route(
    "erase", "DELETE /v1/me", "Erase yourself, with all your games and scores",
    Access.PLAYER, Nothing, None,
    (allow(PLAYERS, "UpdateItem"),),
    status=202,
)
# fmt: on
