from minesweeper.api import replies, requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.api.scores.views import choice_of, leaderboard_view
from minesweeper.service.scores.leaderboards import page


@endpoint(routes.LEADERBOARD)
def handler(request: Request[requests.BoardPage]) -> replies.Leaderboard:
    asked = request.input
    return leaderboard_view(page(request.backend, choice_of(asked), asked.limit, asked.cursor))
