from minesweeper.api import requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.service.games.play import abandon


@endpoint(routes.ABANDON)
def handler(request: Request[requests.Nothing]) -> None:
    abandon(request.backend, request.player_id, request.game_id)
