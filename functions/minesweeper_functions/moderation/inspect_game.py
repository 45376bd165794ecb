from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, routes, views
from minesweeper.api.requests import Nothing
from minesweeper.service.moderation.details import game_details


@endpoint(routes.INSPECT_GAME)
def handler(request: Request[Nothing]) -> replies.GameDetails:
    return views.game_details_view(
        game_details(request.backend, request.path_id, request.player_id)
    )
