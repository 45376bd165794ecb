from minesweeper.api.analysis import replies, requests, routes
from minesweeper.api.analysis.views import hint_view
from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.views import game_view
from minesweeper.service.analysis.hints import take_hint


@endpoint(routes.HINT)
def handler(request: Request[requests.HintRequest]) -> replies.HintedGame:
    version = request.input.version
    result, hint = take_hint(request.backend, request.player_id, request.path_id, version)
    view = hint_view(result.stored.game, hint)
    return {**game_view(result.stored, result.now), "hint": view}
