from minesweeper.api import requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.service.players.profiles import erase


@endpoint(routes.ERASE)
def handler(request: Request[requests.Nothing]) -> None:
    erase(request.backend, request.player_id)
