from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.lobby import start


@endpoint(routes.START_MATCH)
def handler(request: Request[requests.EmptyBody]) -> replies.Match:
    current = start(request.backend, request.player_id, request.path_id)
    return match_view(current, request.player_id)
