from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.personal_data import routes
from minesweeper.api.requests import Nothing
from minesweeper.service.personal_data.erasure import erase


@endpoint(routes.ERASE)
def handler(request: Request[Nothing]) -> None:
    erase(request.backend, request.player_id)
