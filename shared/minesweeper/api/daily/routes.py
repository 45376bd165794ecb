"""The routes for the daily challenge."""

from minesweeper.api.daily import replies, requests
from minesweeper.api.games.replies import Game
from minesweeper.api.grants import allow
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.api.scores.replies import Leaderboard, MyLeaderboard
from minesweeper.api.scores.routes import LEADERBOARD_GRANTS
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES

# fmt: off
START_DAILY = Route(
    "daily.start_daily", "POST /v1/daily",
    "Start today's challenge, or get it again",
    Access.PLAYER, requests.StartDaily, Game,
    (allow(GAMES, "GetItem", "PutItem"), allow(PLAYERS, "GetItem", "UpdateItem")),
    status=201, repeat_status=200, refusals=("already_played", "rate_limited", "deal_failed"),
)
DAILY = Route(
    "daily.daily", "GET /v1/daily",
    "Today's challenge, and your streak",
    Access.PLAYER, Nothing, replies.Daily,
    (allow(GAMES, "GetItem"), allow(PLAYERS, "GetItem"), allow(SCORES, "GetItem")),
)
DAILY_LEADERBOARD = Route(
    "daily.daily_leaderboard", "GET /v1/daily/leaderboard",
    "A page of a day's challenge leaderboard",
    Access.PUBLIC, requests.DailyPageQuery, Leaderboard, LEADERBOARD_GRANTS,
)
MY_DAILY_RANK = Route(
    "daily.my_daily_rank", "GET /v1/daily/leaderboard/me",
    "Your place in a day's challenge",
    Access.PLAYER, requests.DailyAroundQuery, MyLeaderboard, LEADERBOARD_GRANTS,
)
# fmt: on
