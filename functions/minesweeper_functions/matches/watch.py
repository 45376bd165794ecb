from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, routes
from minesweeper.api.matches.views import match_view
from minesweeper.api.requests import Nothing
from minesweeper.service.matches.watching import watch


@endpoint(routes.WATCH)
def handler(request: Request[Nothing]) -> replies.Match:
    current = watch(request.backend, request.call.connection_id, request.player_id, request.path_id)
    return match_view(current, request.player_id)
