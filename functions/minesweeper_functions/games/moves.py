from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.moves import make_moves


@endpoint(routes.MOVES)
def handler(request: Request[requests.Batch]) -> replies.PlayedGame:
    return make_moves(request, request.input.parsed(), field_prefix="moves.{}.")
