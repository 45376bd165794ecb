from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.views import game_view
from minesweeper.service.games.game_request import GameRequest
from minesweeper.service.games.start import start


@endpoint(routes.START)
def handler(request: Request[requests.NewGame]) -> replies.Game:
    wanted = GameRequest(**dict(request.input))
    stored = start(request.backend, request.player_id, wanted, request.call.idempotency_key)
    request.reply_headers["location"] = f"/v1/games/{stored.id}"
    request.metrics["GamesStarted"] = 1
    return game_view(stored, request.backend.clock())
