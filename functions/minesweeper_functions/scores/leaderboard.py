from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.scores import replies, requests, routes
from minesweeper.api.scores.views import leaderboard_view, query_of
from minesweeper.service.scores.leaderboards import page


@endpoint(routes.LEADERBOARD)
def handler(request: Request[requests.LeaderboardPageQuery]) -> replies.Leaderboard:
    asked = request.input
    return leaderboard_view(page(request.backend, query_of(asked), asked.limit, asked.cursor))
