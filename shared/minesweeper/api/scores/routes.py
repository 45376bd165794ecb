"""The routes for leaderboards."""

from minesweeper.api.grants import allow, allow_index_query
from minesweeper.api.route import Access, Route
from minesweeper.api.scores import replies, requests
from minesweeper.storage.dynamo.schema import PLAYERS, SCORES

LEADERBOARD_GRANTS = (
    allow(SCORES, "BatchGetItem"),
    allow_index_query(SCORES),
    allow(PLAYERS, "BatchGetItem"),
)
MY_RANK_GRANTS = (*LEADERBOARD_GRANTS, allow(PLAYERS, "GetItem"))

# fmt: off
LEADERBOARD = Route(
    "scores.leaderboard", "GET /v1/leaderboards/{difficulty}",
    "A page of a leaderboard",
    Access.PUBLIC, requests.LeaderboardPageQuery, replies.Leaderboard, LEADERBOARD_GRANTS,
    own_function=True,
)
"""There is one for each preset, mode, period and ranking, with each player's best ranked win. It
follows a win after a short delay, so ask again if one is not there yet."""
MY_RANK = Route(
    "scores.my_rank", "GET /v1/leaderboards/{difficulty}/me",
    "Your place, and the players around you",
    Access.PLAYER, requests.LeaderboardAroundQuery, replies.MyLeaderboard, MY_RANK_GRANTS,
)
"""Your entry on a leaderboard, and up to `around` players on each side of it, or else all whom
you follow."""
# fmt: on
