"""The routes for games and replays."""

from minesweeper.api.games import replies, requests
from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS

_MOVE_GRANTS = (allow(GAMES, "GetItem", "PutItem"),)
_MOVE_REFUSALS = ("not_found", "version_conflict", "game_over", "move_limit", "deal_failed")

# fmt: off
START = Route(
    "games.start", "POST /v1/games",
    "Start a game",
    Access.PLAYER, requests.NewGame, replies.Game,
    (allow(GAMES, "GetItem", "PutItem"), allow(PLAYERS, "GetItem", "UpdateItem")),
    status=201, refusals=("rate_limited",), idempotent=True, own_function=True,
)
"""The mines are laid at the first reveal, which never hits one unless you gave a `layout`. The
clock starts then too. A player may start 120 games and matches a minute, counted from the first."""
LIST_GAMES = Route(
    "games.list_games", "GET /v1/games",
    "List your games, newest first",
    Access.PLAYER, requests.GameListQuery, replies.GamePage,
    (allow(GAMES, "BatchGetItem", "PutItem"), allow_index_query(GAMES)),
)
"""Either your unfinished games, by their creation, or your finished ones, by their finish. The list
follows a move after a short delay. Matches are not in it. Pages are empty, with a cursor, while the
server puts games of releases 1.0 and 1.1 in that order, 100 a request."""
RESUME = Route(
    "games.resume", "GET /v1/games/{id}",
    "Resume a game",
    Access.PLAYER, Nothing, replies.Game,
    (allow(GAMES, "GetItem"),),
    refusals=("not_found",), message="resume", own_function=True,
)
"""Your game as it now stands, finished or not. Another player's game is `not_found`."""
ABANDON = Route(
    "games.abandon", "DELETE /v1/games/{id}",
    "Abandon an unfinished game",
    Access.PLAYER, requests.AbandonQuery, None,
    (allow(GAMES, "GetItem", "PutItem", "DeleteItem"),),
    status=204, refusals=("not_found", "version_conflict", "game_over"),
)
"""Deletes the game for good, and counts as no loss. Abandoning a daily challenge uses up the day's
attempt."""
REVEAL = Route(
    "games.reveal", "POST /v1/games/{id}/reveal",
    "Reveal a cell",
    Access.PLAYER, requests.Reveal, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS,
    message="reveal", own_function=True, needs_hold_times=True,
    is_move=True,
)
"""A batch of one `reveal`. It is as safe to send again. An opened zero opens the cells around it.
An open or flagged cell stays as it is."""
FLAG = Route(
    "games.flag", "POST /v1/games/{id}/flag",
    "Set or clear a flag",
    Access.PLAYER, requests.Flag, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS[:-1],
    message="flag", own_function=True, needs_hold_times=True,
    is_move=True,
)
"""A batch of one `flag` or `unflag`. It is as safe to send again. There is no limit on flags."""
MOVES = Route(
    "games.moves", "POST /v1/games/{id}/moves",
    "Make a batch of moves, whole or not at all",
    Access.PLAYER, requests.Batch, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS,
    message="moves", own_function=True, needs_hold_times=True,
    is_move=True,
)
"""Send each click at once, with `after` and all the moves that are still unanswered, each with its
`t_ms`. Such requests may overlap, repeat and arrive in any order. The server skips the moves that
its log has at those places (same action and cell), which keep their times, and `applied` and
`opened` are of the rest. If none is left, or the log has the batch's move that ended the game, the
answer is the game as it stands. Keep the reply with the highest `version`. A log that differs, or
is shorter than `after`, gives `version_conflict` with the current `game`: send the moves beyond
the first `matched` again, after its `moves_count`.

With `version`, keep one request in flight. The last accepted request, sent again with the same
version, actions and cells, gets the same `opened` and `applied` and changes nothing. Any other
request with a wrong `version` gets 409 with the current `game`.
"""
REPLAY = Route(
    "games.replay", "GET /v1/games/{id}/replay",
    "The replay of your finished game, or of a ranked win",
    Access.OPTIONAL, Nothing, replies.Replay,
    (allow(GAMES, "GetItem"), allow(PLAYERS, "GetItem")),
    refusals=("not_found", "game_in_progress"), costly=True,
)
"""The owner can read it once the game has ended. Anyone can if it is a ranked win or is shared. A
bad token is ignored."""
# fmt: on
