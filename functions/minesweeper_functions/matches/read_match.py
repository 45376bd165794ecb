from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, routes
from minesweeper.api.matches.views import match_view
from minesweeper.api.requests import Nothing
from minesweeper.service.matches.current import read


@endpoint(routes.READ_MATCH)
def handler(request: Request[Nothing]) -> replies.Match:
    return match_view(read(request.backend, request.path_id), request.caller_if_known())
