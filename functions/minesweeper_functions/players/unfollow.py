from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import routes
from minesweeper.api.requests import Nothing
from minesweeper.service.players.follows import unfollow


@endpoint(routes.UNFOLLOW)
def handler(request: Request[Nothing]) -> None:
    unfollow(request.backend, request.player_id, request.path_id)
