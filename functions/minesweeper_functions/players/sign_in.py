from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import replies, requests, routes
from minesweeper.api.players.views import session_view
from minesweeper.service.players.sessions import sign_in


@endpoint(routes.SIGN_IN)
def handler(request: Request[requests.Link]) -> replies.AccountSession:
    session = sign_in(request.backend, *request.identity, request.input.refresh_token)
    return {**session_view(session), "linked": session.linked}
