from minesweeper.api import replies, requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.api.players.views import profile_view
from minesweeper.service.players.profiles import profile_of


@endpoint(routes.PROFILE)
def handler(request: Request[requests.Nothing]) -> replies.Profile:
    return profile_view(profile_of(request.backend, request.player_id))
