"""The routes for matches and ratings."""

from functools import partial

from minesweeper.api.analysis.replies import Analysis
from minesweeper.api.analysis.requests import SeatAnalysisQuery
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
"""You are its host. The five-second countdown begins when the last seat is filled, or when you
start it. A match that nobody starts is cancelled after an hour."""
QUICK_MATCH = _route(
    "matches.quick_match", "POST /v1/matches/quick",
    "Join a stranger in a rated duel, or wait for one",
    Access.PLAYER, requests.QuickMatch, replies.Match,
    (*_CREATE, allow(MATCHES, "Query", "BatchGetItem"), allow_index_query(MATCHES)),
    refusals=("forbidden", "rate_limited"),
)
"""Pairs you with the nearest rating among those who wait at that difficulty: at once if it is
within 200 points, and whatever it is once either of you has waited 10 s. Otherwise you wait.

Repeat it while waiting, say after 2 s and then every 10 s: after 30 s without one the match is
cancelled. Go on with the match that the reply gives. It is another if you have been paired with
someone who also waited, and the one that you waited in is then cancelled, with `moved_to`.

You have one rated duel at a time. Asking for another difficulty moves your place, or gives the duel
that is under way. A banned player gets 403. One who three times within an hour resigned or ran out
of time, each without a move, gets 429 for ten minutes.
"""
LIST_MATCHES = _route(
    "matches.list_matches", "GET /v1/matches",
    "List your matches, newest first",
    Access.PLAYER, requests.MatchListQuery, replies.MatchPage,
    (allow(MATCHES, "Query", "BatchGetItem", "GetItem", "PutItem"),),
)
"""The matches in which you have a seat. An ended one is kept for 90 days."""
READ_MATCH = _route(
    "matches.read_match", "GET /v1/matches/{id}",
    "A match, with your own board if you have a seat",
    Access.OPTIONAL, Nothing, replies.Match, (_READ,),
    refusals=("not_found",), max_rate=_POLLED_RATE,
)
"""Anyone who has the id may read it, and a bad token is ignored. No timer runs on the server: the
first request after `ends_at` stores the result. So read the match at `starts_at` and at `ends_at`,
also if you watch it on the socket."""
JOIN_MATCH = _route(
    "matches.join_match", "POST /v1/matches/{id}/join",
    "Take a seat in a private match",
    Access.PLAYER, requests.EmptyBody, replies.Match, _SEAT,
    refusals=("not_found", "forbidden", "match_full", "match_over"),
)
"""It is safe to send again. Filling the last seat begins the countdown. A rated duel cannot be
joined, nor a match whose host has removed you (403). Until `seats_kept_until`, a seat that a
rematch keeps for another player gets 409 `match_full`."""
START_MATCH = _route(
    "matches.start_match", "POST /v1/matches/{id}/start",
    "Start with those who have joined",
    Access.PLAYER, requests.EmptyBody, replies.Match, (_READ,),
    refusals=("not_found", "forbidden", "not_started", "match_over"),
)
"""Begins the five-second countdown, and is safe to send again. It takes two players or more (409
`not_started`), and a seat (403). The host may always, and the others from `anyone_starts_at`."""
REMOVE_PLAYER = _route(
    "matches.remove_player", "POST /v1/matches/{id}/remove",
    "As the host, free another player's seat in the lobby",
    Access.PLAYER, requests.Removal, replies.Match, (*_SEAT, allow(MATCHES, "DeleteItem")),
    refusals=("not_found", "forbidden", "game_in_progress", "match_over"),
)
"""That player cannot join this match again, but can watch it. It is safe to send again. A player
who has no seat here gets you 404, and a match that has started 409. A match takes 50 removals."""
LEAVE_MATCH = _route(
    "matches.leave_match", "POST /v1/matches/{id}/leave",
    "Free your seat, or resign",
    Access.PLAYER, requests.Leave, replies.Match,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem", "DeleteItem"),),
    refusals=("not_found",),
)
"""In the lobby it frees your seat or, if you are the host, cancels the match. Once the countdown
has begun it resigns, which loses a rated duel. It changes nothing if you have no seat, are out, or
the match has ended."""
MATCH_MOVES = _route(
    "matches.match_moves", "POST /v1/matches/{id}/moves",
    "Make a batch of moves on your own board",
    Access.PLAYER, Batch, replies.PlayedMatch,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem"),),
    refusals=(
        "not_found", "forbidden", "not_started", "match_over", "version_conflict", "move_limit"
    ),
    message="match_moves", own_function=True,
    is_move=True,
)
"""As a game's batch, and as safe to send again. Moves are taken from `starts_at`, after
`me.moves_count` (1 at first, for the centre) or on `me.version`; a `warm_up` works at any time.
Each 409 carries the `match`."""
REMATCH = _route(
    "matches.rematch", "POST /v1/matches/{id}/rematch",
    "Take a seat in the match that follows this one",
    Access.PLAYER, requests.EmptyBody, replies.Match, _CREATE,
    refusals=(
        "not_found", "forbidden", "game_in_progress", "match_full", "match_over", "rate_limited"
    ),
)
"""The next match is private, with the same settings. The first player to ask is its host, and the
others see its id in `next_id`. It has a seat for each who played, keeps those seats for 60 s, and
starts when all are taken. If it is cancelled, the next to ask makes another. Only a player of the
ended match may ask (403), and it is safe to send again."""
MATCH_REPLAYS = _route(
    "matches.match_replays", "GET /v1/matches/{id}/replays",
    "Each player's replay of an ended match",
    Access.PUBLIC, Nothing, replies.MatchReplays, (_READ,),
    refusals=("not_found", "game_in_progress"), costly=True,
)
"""Anyone who has the match's id may read them."""
MATCH_ANALYSIS = _route(
    "matches.match_analysis", "GET /v1/matches/{id}/analysis",
    "Each move's risk, for one seat of an ended match",
    Access.PUBLIC, SeatAnalysisQuery, Analysis, MATCH_REPLAYS.grants,
    refusals=MATCH_REPLAYS.refusals, costly=True, max_rate=3,
)
"""As for a game, with one of `moves` for each move of the seat's replay. A cancelled match has
none, and nor has an erased player."""
LADDER = Route(
    "matches.ladder", "GET /v1/ratings/{difficulty}",
    "A page of the ladder: players by rating",
    Access.PUBLIC, requests.LadderQuery, replies.Ladder,
    (allow_index_query(MATCHES), allow(PLAYERS, "BatchGetItem")),
    needs_hold_times=True,
)
"""The highest rating first. It lists players with five rated duels or more at this difficulty, but
no banned one and no held rating. A page may be short, or empty, and still have a cursor."""
COMPUTER_GAME = Route(
    "matches.computer_game", "POST /v1/computer/games",
    "Have the computer play a new board, to race against",
    Access.PLAYER, requests.ComputerGameRequest, replies.ComputerGame, costly=True,
)
"""The board is dealt as a match's is, and the computer clears it from what a player would see. To
race it, start a practice game with these mines as its `layout`, and open the centre. No game is
read or stored, and no rating changes."""
WATCH = _route(
    "matches.watch", "SOCKET watch",
    "A match now, and a push whenever it changes",
    Access.OPTIONAL, Nothing, replies.Match,
    (allow(MATCHES, "GetItem", "PutItem", "UpdateItem"),),
    refusals=("not_found", "rate_limited"), message="watch", max_rate=100,
)
"""Answers with the match, and pushes its changes from then on. A socket watches one match, the last
that it was let into. Send it again after reconnecting, and after leaving a lobby.

A match has 100 places for any spectators, and 25 more for players (or, without a `token`,
addresses) that hold none. The rest get 429, and should poll. A seated player who sends a `token`
always gets in, on their four newest sockets. A bad token gets 401, where HTTP would ignore it.
"""
UNWATCH = Route(
    "matches.unwatch", "SOCKET $disconnect",
    "Free a closed socket's place among the spectators",
    Access.PUBLIC, Nothing, None,
    (allow(MATCHES, "GetItem", "UpdateItem", "DeleteItem"),),
    id_name="", message=DISCONNECT_KEY,
)
# fmt: on
