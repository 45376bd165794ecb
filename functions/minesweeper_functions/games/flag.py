from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.moves import make_moves
from minesweeper.engine.moves import Action, Move
from minesweeper.service.games.batches import Batch


@endpoint(routes.FLAG)
def handler(request: Request[requests.Flag]) -> replies.PlayedGame:
    asked = request.input
    action = Action.FLAG if asked.flagged else Action.UNFLAG
    move = Move(action, asked.row, asked.col, asked.t_ms)
    return make_moves(request, Batch([move], asked.version))
