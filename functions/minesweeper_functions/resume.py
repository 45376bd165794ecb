from minesweeper.api import replies, requests, routes
from minesweeper.api.games.views import game_view
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.service.games.play import resume


@endpoint(routes.RESUME)
def handler(request: Request[requests.Nothing]) -> replies.Game:
    stored = resume(request.backend, request.player_id, request.game_id)
    return game_view(stored, request.backend.clock())
