from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import routes
from minesweeper.api.games.requests import AbandonQuery
from minesweeper.service.games.play import abandon


@endpoint(routes.ABANDON)
def handler(request: Request[AbandonQuery]) -> None:
    abandon(request.backend, request.player_id, request.path_id, request.input.version)
