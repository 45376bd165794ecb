from minesweeper.api import replies, requests, routes
from minesweeper.api.games.replay_view import replay_view
from minesweeper.api.http.adapter import Request, endpoint
from minesweeper.service.games.history import replay


@endpoint(routes.REPLAY)
def handler(request: Request[requests.Nothing]) -> replies.Replay:
    return replay_view(*replay(request.backend, request.caller_if_known, request.game_id))
