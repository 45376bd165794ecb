from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import replies, routes
from minesweeper.api.players.views import profile_view
from minesweeper.api.requests import Nothing
from minesweeper.service.players.profiles import profile_of


@endpoint(routes.PROFILE)
def handler(request: Request[Nothing]) -> replies.Profile:
    return profile_view(profile_of(request.backend, request.player_id))
