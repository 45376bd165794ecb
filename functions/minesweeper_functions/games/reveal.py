from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.moves import make_moves
from minesweeper.engine.moves import Action, Move


@endpoint(routes.REVEAL)
def handler(request: Request[requests.Reveal]) -> replies.PlayedGame:
    asked = request.input
    return make_moves(request, asked.version, [Move(Action.REVEAL, asked.row, asked.col)])
