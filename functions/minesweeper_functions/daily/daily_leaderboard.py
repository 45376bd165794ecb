from minesweeper.api.call import Request
from minesweeper.api.daily import requests, routes
from minesweeper.api.daily.views import daily_choice
from minesweeper.api.endpoint import endpoint
from minesweeper.api.scores.replies import Leaderboard
from minesweeper.api.scores.views import leaderboard_view
from minesweeper.service.scores.leaderboards import page


@endpoint(routes.DAILY_LEADERBOARD)
def handler(request: Request[requests.DailyPageQuery]) -> Leaderboard:
    asked = request.input
    return leaderboard_view(page(request.backend, daily_choice(asked), asked.limit, asked.cursor))
