from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import requests, routes
from minesweeper.service.players.refresh_tokens import revoke, revoke_others


@endpoint(routes.REVOKE)
def handler(request: Request[requests.Revoke]) -> None:
    end = revoke_others if request.input.others else revoke
    end(request.backend, request.input.refresh_token)
