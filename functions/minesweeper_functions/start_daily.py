from minesweeper.api.daily import routes
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.replies import Game
from minesweeper.api.games.views import game_view
from minesweeper.api.invocation import Request
from minesweeper.api.requests import Nothing
from minesweeper.service.daily.start import start_daily


@endpoint(routes.START_DAILY)
def handler(request: Request[Nothing]) -> Game:
    stored, is_new = start_daily(request.backend, request.player_id)
    if is_new:
        request.metrics["GamesStarted"] = 1
    else:
        request.status = 200
    return game_view(stored, request.backend.clock())
