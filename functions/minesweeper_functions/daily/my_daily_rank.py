from minesweeper.api.call import Request
from minesweeper.api.daily import requests, routes
from minesweeper.api.daily.views import daily_choice
from minesweeper.api.endpoint import endpoint
from minesweeper.api.scores.replies import MyLeaderboard
from minesweeper.api.scores.views import my_leaderboard_view
from minesweeper.service.scores.leaderboards import around


@endpoint(routes.MY_DAILY_RANK)
def handler(request: Request[requests.DailyAroundQuery]) -> MyLeaderboard:
    asked = request.input
    found = around(request.backend, request.player_id, daily_choice(asked), asked.around)
    return my_leaderboard_view(found)
