from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, routes
from minesweeper.api.matches.views import match_view
from minesweeper.api.requests import Nothing
from minesweeper.service.callers import Caller
from minesweeper.service.matches.watching import watch


@endpoint(routes.WATCH)
def handler(request: Request[Nothing]) -> replies.Match:
    caller = Caller.of(request.player_id, request.call.address)
    current = watch(request.backend, request.call.connection_id, caller, request.path_id)
    return match_view(current, request.player_id)
