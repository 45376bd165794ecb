from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, routes
from minesweeper.api.games.views import game_view
from minesweeper.api.requests import Nothing
from minesweeper.service.games.play import resume


@endpoint(routes.RESUME)
def handler(request: Request[Nothing]) -> replies.Game:
    stored = resume(request.backend, request.player_id, request.path_id, request.call.max_cells)
    return game_view(stored, request.backend.clock())
