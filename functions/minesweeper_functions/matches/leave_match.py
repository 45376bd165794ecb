from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.play import leave


@endpoint(routes.LEAVE_MATCH)
def handler(request: Request[requests.Leave]) -> replies.Match:
    current = leave(request.backend, request.player_id, request.path_id, request.input.resign)
    return match_view(current, request.player_id)
