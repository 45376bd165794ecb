from minesweeper.api import replies, requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.api.players.views import session_view
from minesweeper.service.players.sessions import refresh


@endpoint(routes.REFRESH)
def handler(request: Request[requests.Refresh]) -> replies.Session:
    return session_view(refresh(request.backend, request.input.refresh_token))
