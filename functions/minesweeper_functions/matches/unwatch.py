from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import routes
from minesweeper.api.requests import Nothing
from minesweeper.service.matches.watching import unwatch


@endpoint(routes.UNWATCH)
def handler(request: Request[Nothing]) -> None:
    unwatch(request.backend, request.call.connection_id)
