from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import replies, requests, routes
from minesweeper.api.players.views import session_view
from minesweeper.service.players.sessions import create_guest


@endpoint(routes.CREATE_GUEST)
def handler(request: Request[requests.NewGuest]) -> replies.Session:
    session = create_guest(request.backend, request.input.name, request.call.address)
    request.metrics["GuestsCreated"] = 1
    return session_view(session)
