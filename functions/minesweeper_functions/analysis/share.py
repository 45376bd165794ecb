from minesweeper.api.analysis import requests, routes
from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.replies import Game
from minesweeper.api.games.views import game_view
from minesweeper.service.analysis.sharing import set_shared


@endpoint(routes.SHARE)
def handler(request: Request[requests.ShareRequest]) -> Game:
    stored = set_shared(request.backend, request.player_id, request.path_id, request.input.shared)
    return game_view(stored, request.backend.clock())
