"""The routes for sessions and profiles."""

from minesweeper.api.grants import allow
from minesweeper.api.players import replies, requests
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import MATCHES, PLAYERS, SCORES

# Anyone can sign up without a token, and each call stores a player for good.
_SIGN_UP_RATE = 50

# fmt: off
CREATE_GUEST = Route(
    "players.create_guest", "POST /v1/players",
    "Create a guest",
    Access.PUBLIC, requests.NewGuest, replies.Session,
    (allow(PLAYERS, "GetItem", "UpdateItem", "PutItem"),),
    status=201, refusals=("rate_limited",), issues_tokens=True, max_rate=_SIGN_UP_RATE,
)
REFRESH = Route(
    "players.refresh", "POST /v1/tokens",
    "Get a fresh access token",
    Access.PUBLIC, requests.Refresh, replies.Session,
    (allow(PLAYERS, "GetItem", "PutItem", "ConditionCheckItem"),),
    refusals=("unauthorized",), issues_tokens=True,
)
REVOKE = Route(
    "players.revoke", "POST /v1/tokens/revoke",
    "Sign out here, or everywhere else",
    Access.PUBLIC, requests.Revoke, None,
    (allow(PLAYERS, "GetItem", "Query", "DeleteItem", "ConditionCheckItem"),),
    status=204, refusals=("unauthorized",), max_rate=_SIGN_UP_RATE,
)
SIGN_IN = Route(
    "players.sign_in", "POST /v1/accounts",
    "Sign in, and bind a guest to a new account",
    Access.ACCOUNT, requests.Link, replies.AccountSession,
    (allow(PLAYERS, "GetItem", "PutItem", "UpdateItem", "ConditionCheckItem"),),
    refusals=("already_linked",), needs_sign_in=True, issues_tokens=True, max_rate=_SIGN_UP_RATE,
)
PROFILE = Route(
    "players.profile", "GET /v1/me",
    "Your profile and stats",
    Access.PLAYER, Nothing, replies.Profile,
    (allow(PLAYERS, "GetItem"), allow(SCORES, "GetItem"), allow(MATCHES, "Query")),
)
RENAME = Route(
    "players.rename", "PATCH /v1/me",
    "Change your name",
    Access.PLAYER, requests.Rename, replies.Profile,
    (allow(PLAYERS, "GetItem", "UpdateItem"), allow(SCORES, "GetItem"), allow(MATCHES, "Query")),
    refusals=("forbidden",),
)
# fmt: on
