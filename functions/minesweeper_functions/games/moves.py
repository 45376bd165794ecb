from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.moves import make_moves
from minesweeper.engine.moves import Move


@endpoint(routes.MOVES)
def handler(request: Request[requests.Batch]) -> replies.PlayedGame:
    moves = [Move(move.action, move.row, move.col, move.t_ms) for move in request.input.moves]
    return make_moves(request, request.input.version, moves, field_prefix="moves.{}.")
