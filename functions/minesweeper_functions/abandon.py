from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import routes
from minesweeper.api.invocation import Request
from minesweeper.api.requests import Nothing
from minesweeper.service.games.play import abandon


@endpoint(routes.ABANDON)
def handler(request: Request[Nothing]) -> None:
    abandon(request.backend, request.player_id, request.path_id)
