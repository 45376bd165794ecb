"""The routes for the daily challenge."""

from minesweeper.api.daily import replies, requests
from minesweeper.api.games.replies import Game
from minesweeper.api.grants import allow
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.api.scores.replies import Leaderboard, MyLeaderboard
from minesweeper.api.scores.routes import LEADERBOARD_GRANTS, MY_RANK_GRANTS
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES

# fmt: off
START_DAILY = Route(
    "daily.start_daily", "POST /v1/daily",
    "Start today's challenge, or get it again",
    Access.PLAYER, requests.StartDaily, Game,
    (allow(GAMES, "GetItem", "PutItem"), allow(PLAYERS, "GetItem", "UpdateItem")),
    status=201, repeat_status=200, refusals=("already_played", "rate_limited", "deal_failed"),
)
"""A player has one attempt a UTC day, on an Intermediate no-guess board of their own, with the same
3BV as everyone else's that day. It arrives with the centre open and the clock running. Move as in
any game; it takes no hints, and ranks only on the leaderboard of the day on which it began.

Again that day, the answer is 200 and the same game, or 409 `already_played` if it was abandoned.
After `deal_failed` the attempt is unused.
"""
DAILY = Route(
    "daily.daily", "GET /v1/daily",
    "Today's challenge, and your streak",
    Access.PLAYER, Nothing, replies.Daily,
    (allow(GAMES, "GetItem"), allow(PLAYERS, "GetItem"), allow(SCORES, "GetItem")),
)
"""Says whether you have used today's attempt, without starting it."""
DAILY_LEADERBOARD = Route(
    "daily.daily_leaderboard", "GET /v1/daily/leaderboard",
    "A page of a day's challenge leaderboard",
    Access.PUBLIC, requests.DailyPageQuery, Leaderboard, LEADERBOARD_GRANTS,
)
"""The ranked wins of one day's challenge, the fastest first. They are on no other leaderboard."""
MY_DAILY_RANK = Route(
    "daily.my_daily_rank", "GET /v1/daily/leaderboard/me",
    "Your place in a day's challenge",
    Access.PLAYER, requests.DailyAroundQuery, MyLeaderboard, MY_RANK_GRANTS,
)
"""Your entry on a day's challenge leaderboard, and up to `around` players on each side of it, or
else all whom you follow."""
# fmt: on
