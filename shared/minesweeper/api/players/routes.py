"""The routes for sessions and profiles."""

from minesweeper.api.grants import allow
from minesweeper.api.players import replies, requests
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import MATCHES, PLAYERS, SCORES

# Anyone can sign up without a token, and each call stores a player for good.
_SIGN_UP_RATE = 50
# Lists change seldom, and every route's rate adds to the worst day's cost.
_FOLLOWING_RATE = 5

# fmt: off
CREATE_GUEST = Route(
    "players.create_guest", "POST /v1/players",
    "Create a guest",
    Access.PUBLIC, requests.NewGuest, replies.Session,
    (allow(PLAYERS, "GetItem", "UpdateItem", "PutItem"),),
    status=201, refusals=("rate_limited",), issues_tokens=True, max_rate=_SIGN_UP_RATE,
)
"""Everyone begins as a guest. One address (for IPv6, one /64) may create 600 an hour, counted from
the first."""
REFRESH = Route(
    "players.refresh", "POST /v1/tokens",
    "Get a fresh access token",
    Access.PUBLIC, requests.Refresh, replies.Session,
    (allow(PLAYERS, "GetItem", "Query", "PutItem", "ConditionCheckItem"),),
    refusals=("unauthorized", "forbidden"), issues_tokens=True,
)
"""Trades a refresh token, which stays valid, for a session with a new access token. `fresh` is
refused with 403 while the player has 100 refresh tokens: revoke the others to make room."""
REVOKE = Route(
    "players.revoke", "POST /v1/tokens/revoke",
    "Sign out here, or everywhere else",
    Access.PUBLIC, requests.Revoke, None,
    (allow(PLAYERS, "GetItem", "Query", "UpdateItem", "DeleteItem", "ConditionCheckItem"),),
    status=204, refusals=("unauthorized",), max_rate=_SIGN_UP_RATE,
)
"""Ends a refresh token, and answers 204 also if it was ended before. A guest whose last token is
revoked is gone for good, so ask first. Its access tokens stay good until they expire.

To shut out every other device and every copy of a leaked token, get a new refresh token from `POST
/v1/tokens` with `fresh`, store it, and send it here with `others`. Either request may be sent
again. The other devices' access tokens then get 401 on the export, the moderators' routes and all
that changes something, except moves.
"""
SIGN_IN = Route(
    "players.sign_in", "POST /v1/accounts",
    "Sign in, and bind a guest to a new account",
    Access.ACCOUNT, requests.Link, replies.AccountSession,
    (
        allow(PLAYERS, "GetItem", "Query", "ConditionCheckItem"),
        allow(PLAYERS, "PutItem", "UpdateItem", "DeleteItem"),
    ),
    refusals=("already_linked",), needs_sign_in=True, issues_tokens=True, max_rate=_SIGN_UP_RATE,
)
"""The bearer is an ID token from the provider in `sign_in` of `GET /v1/config`.

A new account becomes the guest whose `refresh_token` is given, or without one gets a new player.
That is refused with 409 if the guest has another account, and with 401 if the token is wrong. A
known account gets its own player: players are never merged. A player keeps their
50 latest sign-ins.
"""
PROFILE = Route(
    "players.profile", "GET /v1/me",
    "Your profile and stats",
    Access.PLAYER, Nothing, replies.Profile,
    (allow(PLAYERS, "GetItem"), allow(SCORES, "GetItem"), allow(MATCHES, "Query")),
    needs_hold_times=True,
)
"""Your name, role, stats and ratings."""
RENAME = Route(
    "players.rename", "PATCH /v1/me",
    "Change your name",
    Access.PLAYER, requests.Rename, replies.Profile,
    (allow(PLAYERS, "GetItem", "UpdateItem"), allow(SCORES, "GetItem"), allow(MATCHES, "Query")),
    refusals=("forbidden",), needs_hold_times=True,
)
"""After a moderator has renamed you, it is refused with 403. A seat in a match keeps the name that
you had on taking it."""
FOLLOW = Route(
    "players.follow", "POST /v1/me/following",
    "Follow a player",
    Access.PLAYER, requests.Follow, None,
    (
        allow(PLAYERS, "GetItem", "BatchGetItem", "ConditionCheckItem"),
        allow(PLAYERS, "PutItem", "UpdateItem", "DeleteItem"),
    ),
    status=204, refusals=("not_found",), max_rate=_FOLLOWING_RATE,
)
"""It may be repeated. They are not asked or told. You can follow up to 100 players: one more, or
yourself, is refused with 422, and an unknown or erased player with 404."""
UNFOLLOW = Route(
    "players.unfollow", "DELETE /v1/me/following/{id}",
    "Stop following a player",
    Access.PLAYER, Nothing, None,
    (allow(PLAYERS, "GetItem", "UpdateItem", "DeleteItem"),),
    status=204, id_name="subject_id", max_rate=_FOLLOWING_RATE,
)
"""It answers 204 also if you did not follow them."""
FOLLOWING = Route(
    "players.list_following", "GET /v1/me/following",
    "The players whom you follow",
    Access.PLAYER, requests.FollowingQuery, replies.FollowingPage,
    (allow(PLAYERS, "GetItem", "BatchGetItem"),),
    max_rate=2 * _FOLLOWING_RATE,
)
"""Nobody else can see the list. A player who is erased leaves it."""
# fmt: on
