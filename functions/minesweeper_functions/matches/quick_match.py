from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.quick import quick


@endpoint(routes.QUICK_MATCH)
def handler(request: Request[requests.QuickMatch]) -> replies.Match:
    current = quick(request.backend, request.player_id, request.input.difficulty)
    return match_view(current, request.player_id)
