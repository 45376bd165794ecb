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
LIST_GAMES = Route(
    "games.list_games", "GET /v1/games",
    "List your games, newest first",
    Access.PLAYER, requests.GameListQuery, replies.GamePage,
    (allow(GAMES, "BatchGetItem"), allow_index_query(GAMES)),
)
RESUME = Route(
    "games.resume", "GET /v1/games/{id}",
    "Resume a game",
    Access.PLAYER, Nothing, replies.Game,
    (allow(GAMES, "GetItem"),),
    refusals=("not_found",), message="resume", own_function=True,
)
ABANDON = Route(
    "games.abandon", "DELETE /v1/games/{id}",
    "Abandon an unfinished game",
    Access.PLAYER, requests.AbandonQuery, None,
    (allow(GAMES, "GetItem", "PutItem", "DeleteItem"),),
    status=204, refusals=("not_found", "version_conflict", "game_over"),
)
REVEAL = Route(
    "games.reveal", "POST /v1/games/{id}/reveal",
    "Reveal a cell",
    Access.PLAYER, requests.Reveal, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS,
    message="reveal", own_function=True, needs_hold_times=True,
)
FLAG = Route(
    "games.flag", "POST /v1/games/{id}/flag",
    "Set or clear a flag",
    Access.PLAYER, requests.Flag, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS[:-1],
    message="flag", own_function=True, needs_hold_times=True,
)
MOVES = Route(
    "games.moves", "POST /v1/games/{id}/moves",
    "Make a batch of moves, whole or not at all",
    Access.PLAYER, requests.Batch, replies.PlayedGame, _MOVE_GRANTS, refusals=_MOVE_REFUSALS,
    message="moves", own_function=True, needs_hold_times=True,
)
REPLAY = Route(
    "games.replay", "GET /v1/games/{id}/replay",
    "The replay of your finished game, or of a ranked win",
    Access.OPTIONAL, Nothing, replies.Replay,
    (allow(GAMES, "GetItem"), allow(PLAYERS, "GetItem")),
    refusals=("not_found", "game_in_progress"),
)
# fmt: on
