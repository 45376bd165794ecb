from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, requests, routes, views
from minesweeper.service.moderation.details import player_details


@endpoint(routes.INSPECT_PLAYER)
def handler(request: Request[requests.PlayerGamesQuery]) -> replies.PlayerDetails:
    asked = request.input
    details = player_details(
        request.backend, request.path_id, asked.limit, asked.cursor, request.player_id
    )
    return views.player_details_view(details)
