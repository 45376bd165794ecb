from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import requests, routes
from minesweeper.service.players.follows import follow


@endpoint(routes.FOLLOW)
def handler(request: Request[requests.Follow]) -> None:
    follow(request.backend, request.player_id, request.input.player_id)
