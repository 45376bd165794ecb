"""The routes for analysis, hints and sharing."""

from minesweeper.api.analysis import replies, requests
from minesweeper.api.games import routes as games
from minesweeper.api.games.replies import Game
from minesweeper.api.grants import allow
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES

# A request can take seconds of CPU, and must not crowd out the functions that make moves.
_COUNTING_RATE = 10
_CHANGE_GAME = (allow(GAMES, "GetItem", "PutItem"),)

# fmt: off
ANALYSIS = Route(
    "analysis.analysis", "GET /v1/games/{id}/analysis",
    "Each move's risk, for whoever may see the replay",
    games.REPLAY.access, requests.AnalysisQuery, replies.Analysis, games.REPLAY.grants,
    refusals=games.REPLAY.refusals, max_rate=_COUNTING_RATE, costly=True, own_function=True,
)
HINT = Route(
    "analysis.hint", "POST /v1/games/{id}/hint",
    "Show a safest cell, after which the game cannot rank",
    Access.PLAYER, requests.HintRequest, replies.HintedGame, _CHANGE_GAME,
    refusals=("not_found", "version_conflict", "game_over"), max_rate=_COUNTING_RATE, costly=True,
)
SHARE = Route(
    "analysis.share", "POST /v1/games/{id}/share",
    "Make your finished game public, or private again",
    Access.PLAYER, requests.ShareRequest, Game, _CHANGE_GAME,
    refusals=("not_found", "game_in_progress"),
)
# fmt: on
