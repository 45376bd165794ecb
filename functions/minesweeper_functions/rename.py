from minesweeper.api import replies, requests, routes
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.api.players.views import profile_view
from minesweeper.service.players.profiles import rename


@endpoint(routes.RENAME)
def handler(request: Request[requests.Rename]) -> replies.Profile:
    return profile_view(rename(request.backend, request.player_id, request.input.name))
