from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.moves import make_moves
from minesweeper.engine.moves import Action, Move
from minesweeper.service.games.batches import Batch


@endpoint(routes.REVEAL)
def handler(request: Request[requests.Reveal]) -> replies.PlayedGame:
    asked = request.input
    move = Move(Action.REVEAL, asked.row, asked.col, asked.t_ms)
    return make_moves(request, Batch([move], asked.version))
