from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import replies, requests, routes
from minesweeper.api.players.views import profile_view
from minesweeper.service.players.profiles import rename


@endpoint(routes.RENAME)
def handler(request: Request[requests.Rename]) -> replies.Profile:
    return profile_view(rename(request.backend, request.player_id, request.input.name))
