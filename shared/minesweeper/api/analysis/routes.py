"""The routes for analysis, hints and sharing."""

from minesweeper.api.analysis import replies, requests
from minesweeper.api.games import routes as games
from minesweeper.api.games.replies import Game
from minesweeper.api.grants import allow
from minesweeper.api.route import Access, Route
from minesweeper.storage.dynamo.schema import GAMES

_CHANGE_GAME = (allow(GAMES, "GetItem", "PutItem"),)

# fmt: off
ANALYSIS = Route(
    "analysis.analysis", "GET /v1/games/{id}/analysis",
    "Each move's risk, for whoever may see the replay",
    games.REPLAY.access, requests.AnalysisQuery, replies.Analysis, games.REPLAY.grants,
    refusals=games.REPLAY.refusals, costly=True, own_function=True,
)
"""Says which moves of a finished game were safe, which were guesses, and whether a guess was
forced. The chances are exact. Counting is bounded by steps, never by the clock, so every server
gives the same answer: 500,000 for a position, and 1,500,000 for a game's moves together."""
HINT = Route(
    "analysis.hint", "POST /v1/games/{id}/hint",
    "Show a safest cell, after which the game cannot rank",
    Access.PLAYER, requests.HintRequest, replies.HintedGame, _CHANGE_GAME,
    refusals=("not_found", "version_conflict", "game_over"), costly=True,
)
"""Takes the next `version`, like a move, and sending it again gives the same answer. The game gets
the unranked reason `assisted` before the hint is sent.

A hint is refused with 422, and the game can still rank, in a daily challenge, and in a position
past the bound on counting where no single number shows a safe cell.
"""
SHARE = Route(
    "analysis.share", "POST /v1/games/{id}/share",
    "Make your finished game public, or private again",
    Access.PLAYER, requests.ShareRequest, Game, _CHANGE_GAME,
    refusals=("not_found", "game_in_progress"),
)
"""Opens the replay and the analysis, and so your name, to anyone who has the game's id. A ranked
win stays public either way. The game's `version` does not change."""
# fmt: on
