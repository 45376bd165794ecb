from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.requests import Batch
from minesweeper.api.matches import replies, routes
from minesweeper.api.matches.views import played_match_view
from minesweeper.service.matches.play import play


@endpoint(routes.MATCH_MOVES)
def handler(request: Request[Batch]) -> replies.PlayedMatch:
    result = play(request.backend, request.player_id, request.path_id, request.input.parsed())
    if result.changed:
        request.metrics["MatchMoves"] = result.applied
    return played_match_view(result, request.player_id)
