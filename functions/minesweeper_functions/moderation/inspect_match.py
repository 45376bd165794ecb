from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, routes, views
from minesweeper.api.requests import Nothing
from minesweeper.service.moderation.details import match_details


@endpoint(routes.INSPECT_MATCH)
def handler(request: Request[Nothing]) -> replies.MatchDetails:
    return views.match_details_view(
        match_details(request.backend, request.path_id, request.player_id)
    )
