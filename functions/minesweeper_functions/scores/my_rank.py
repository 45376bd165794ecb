from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.scores import replies, requests, routes
from minesweeper.api.scores.views import my_leaderboard_view, query_of
from minesweeper.service.scores.leaderboards import around


@endpoint(routes.MY_RANK)
def handler(request: Request[requests.LeaderboardAroundQuery]) -> replies.MyLeaderboard:
    asked = request.input
    found = around(request.backend, request.player_id, query_of(asked), asked.around)
    return my_leaderboard_view(found)
