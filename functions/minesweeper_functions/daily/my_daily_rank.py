from minesweeper.api.call import Request
from minesweeper.api.daily import requests, routes
from minesweeper.api.daily.views import daily_choice
from minesweeper.api.endpoint import endpoint
from minesweeper.api.scores.replies import MyLeaderboard
from minesweeper.api.scores.views import my_leaderboard


@endpoint(routes.MY_DAILY_RANK)
def handler(request: Request[requests.DailyAroundQuery]) -> MyLeaderboard:
    asked = request.input
    choice = daily_choice(asked)
    return my_leaderboard(request.backend, request.player_id, choice, asked.among, asked.around)
