from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.lobby import remove


@endpoint(routes.REMOVE_PLAYER)
def handler(request: Request[requests.Removal]) -> replies.Match:
    current = remove(request.backend, request.player_id, request.path_id, request.input.player_id)
    return match_view(current, request.player_id)
