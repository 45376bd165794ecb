from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.puzzles import replies, requests, routes
from minesweeper.api.puzzles.views import result_view
from minesweeper.service.puzzles.answers import answer_puzzle


@endpoint(routes.ANSWER_PUZZLE)
def handler(request: Request[requests.PuzzleAnswer]) -> replies.PuzzleResult:
    cell = request.input.row, request.input.col
    return result_view(*answer_puzzle(request.backend, request.player_id, request.path_id, *cell))
