from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.lobby import join


@endpoint(routes.JOIN_MATCH)
def handler(request: Request[requests.EmptyBody]) -> replies.Match:
    current = join(request.backend, request.player_id, request.path_id)
    return match_view(current, request.player_id)
