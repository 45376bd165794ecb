from minesweeper.api.call import Request
from minesweeper.api.daily import requests, routes
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.replies import Game
from minesweeper.api.games.views import game_view
from minesweeper.api.instants import start_of
from minesweeper.service.daily.start import start_daily


@endpoint(routes.START_DAILY)
def handler(request: Request[requests.StartDaily]) -> Game:
    on = start_of(request.input.on) if request.input.on else None
    stored, is_new = start_daily(request.backend, request.player_id, on)
    if is_new:
        request.metrics["GamesStarted"] = 1
    else:
        request.status = 200
    return game_view(stored, request.backend.clock())
