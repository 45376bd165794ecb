from minesweeper.api.analysis import replies, requests
from minesweeper.api.analysis.views import analysis_view
from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import routes
from minesweeper.service.matches.analysis import game_of_seat


@endpoint(routes.MATCH_ANALYSIS)
def handler(request: Request[requests.SeatAnalysisQuery]) -> replies.Analysis:
    game = game_of_seat(request.backend, request.path_id, request.input.seat)
    return analysis_view(game, request.input.before)
