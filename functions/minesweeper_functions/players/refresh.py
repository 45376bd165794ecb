from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import replies, requests, routes
from minesweeper.api.players.views import session_view
from minesweeper.service.players.sessions import refresh


@endpoint(routes.REFRESH)
def handler(request: Request[requests.Refresh]) -> replies.Session:
    given = request.input
    return session_view(refresh(request.backend, given.refresh_token, fresh=given.fresh))
