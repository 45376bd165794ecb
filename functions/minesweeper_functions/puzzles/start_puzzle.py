from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.puzzles import replies, requests, routes
from minesweeper.api.puzzles.views import puzzle_view
from minesweeper.service.puzzles.start import start_puzzle


@endpoint(routes.START_PUZZLE)
def handler(request: Request[requests.NewPuzzle]) -> replies.Puzzle:
    return puzzle_view(start_puzzle(request.backend, request.player_id, request.input.theme))
