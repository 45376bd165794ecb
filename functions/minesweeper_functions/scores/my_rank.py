from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.scores import replies, requests, routes
from minesweeper.api.scores.views import my_leaderboard, query_of


@endpoint(routes.MY_RANK)
def handler(request: Request[requests.LeaderboardAroundQuery]) -> replies.MyLeaderboard:
    asked = request.input
    choice = query_of(asked)
    return my_leaderboard(request.backend, request.player_id, choice, asked.among, asked.around)
