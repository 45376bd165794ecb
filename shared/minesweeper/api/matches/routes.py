"""The routes for matches and ratings."""

from functools import partial

from minesweeper.api.games.requests import Batch
from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.matches import replies, requests
from minesweeper.api.requests import Nothing
from minesweeper.api.route import DISCONNECT_KEY, Access, Route
from minesweeper.storage.dynamo.schema import MATCHES, PLAYERS

# Reading a match whose time has run out stores its end, so every route may put.
_READ = allow(MATCHES, "GetItem", "PutItem")
_SEAT = (_READ, allow(PLAYERS, "GetItem", "ConditionCheckItem"))
_CREATE = (_READ, allow(PLAYERS, "GetItem", "ConditionCheckItem", "UpdateItem"))
# Players and spectators without a socket poll about once a second.
_POLLED_RATE = 100
_route = partial(Route, id_name="match_id")

# fmt: off
CREATE_MATCH = _route(
    "matches.create_match", "POST /v1/matches",
    "Create a private match, whose id is its invitation",
    Access.PLAYER, requests.NewMatch, replies.Match, _CREATE,
    status=201, refusals=("rate_limited",), idempotent=True,
)
QUICK_MATCH = _route(
    "matches.quick_match", "POST /v1/matches/quick",
    "Join a stranger in a rated duel, or wait for one",
    Access.PLAYER, requests.QuickMatch, replies.Match, _CREATE,
    refusals=("rate_limited",),
)
LIST_MATCHES = _route(
    "matches.list_matches", "GET /v1/matches",
    "List your matches, newest first",
    Access.PLAYER, requests.MatchListQuery, replies.MatchPage,
    (allow(MATCHES, "Query", "BatchGetItem", "GetItem", "PutItem"),),
)
READ_MATCH = _route(
    "matches.read_match", "GET /v1/matches/{id}",
    "A match, with your own board if you have a seat",
    Access.OPTIONAL, Nothing, replies.Match, (_READ,),
    refusals=("not_found",), max_rate=_POLLED_RATE,
)
JOIN_MATCH = _route(
    "matches.join_match", "POST /v1/matches/{id}/join",
    "Take a seat in a private match",
    Access.PLAYER, requests.EmptyBody, replies.Match, _SEAT,
    refusals=("not_found", "forbidden", "match_full", "match_over"),
)
START_MATCH = _route(
    "matches.start_match", "POST /v1/matches/{id}/start",
    "As the host, start with those who have joined",
    Access.PLAYER, requests.EmptyBody, replies.Match, (_READ,),
    refusals=("not_found", "forbidden", "not_started", "match_over"),
)
LEAVE_MATCH = _route(
    "matches.leave_match", "POST /v1/matches/{id}/leave",
    "Free your seat, or resign",
    Access.PLAYER, requests.Leave, replies.Match,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem", "DeleteItem"),),
    refusals=("not_found",),
)
MATCH_MOVES = _route(
    "matches.match_moves", "POST /v1/matches/{id}/moves",
    "Make a batch of moves on your own board",
    Access.PLAYER, Batch, replies.PlayedMatch,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem"),),
    refusals=(
        "not_found", "forbidden", "not_started", "match_over", "version_conflict", "move_limit"
    ),
    message="match_moves", own_function=True,
)
REMATCH = _route(
    "matches.rematch", "POST /v1/matches/{id}/rematch",
    "Take a seat in the match that follows this one",
    Access.PLAYER, requests.EmptyBody, replies.Match, _CREATE,
    refusals=(
        "not_found", "forbidden", "game_in_progress", "match_full", "match_over", "rate_limited"
    ),
)
MATCH_REPLAYS = _route(
    "matches.match_replays", "GET /v1/matches/{id}/replays",
    "Each player's replay of an ended match",
    Access.PUBLIC, Nothing, replies.MatchReplays, (_READ,),
    refusals=("not_found", "game_in_progress"),
)
LADDER = Route(
    "matches.ladder", "GET /v1/ratings/{difficulty}",
    "A page of the ladder: players by rating",
    Access.PUBLIC, requests.LadderQuery, replies.Ladder,
    (allow_index_query(MATCHES), allow(PLAYERS, "BatchGetItem")),
)
WATCH = _route(
    "matches.watch", "SOCKET watch",
    "A match now, and a push whenever it changes",
    Access.OPTIONAL, Nothing, None,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem"),),
    refusals=("not_found", "rate_limited"), message="watch", max_rate=100,
)
UNWATCH = Route(
    "matches.unwatch", "SOCKET $disconnect",
    "Free a closed socket's place among the spectators",
    Access.PUBLIC, Nothing, None,
    (allow(MATCHES, "GetItem", "UpdateItem", "DeleteItem"),),
    id_name="", message=DISCONNECT_KEY,
)
# fmt: on
