from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, routes
from minesweeper.api.games.replay_view import replay_view
from minesweeper.api.requests import Nothing
from minesweeper.service.games.history import replay


@endpoint(routes.REPLAY)
def handler(request: Request[Nothing]) -> replies.Replay:
    return replay_view(*replay(request.backend, request.caller_if_known, request.path_id))
