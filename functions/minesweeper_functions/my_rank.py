from minesweeper.api import replies, requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.api.scores.views import choice_of, my_leaderboard_view
from minesweeper.service.scores.leaderboards import around


@endpoint(routes.MY_RANK)
def handler(request: Request[requests.BoardAround]) -> replies.MyLeaderboard:
    asked = request.input
    standings = around(request.backend, request.player_id, choice_of(asked), asked.around)
    return my_leaderboard_view(standings)
