from minesweeper.api.analysis import replies, requests, routes
from minesweeper.api.analysis.views import analysis_view
from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.service.games.history import replay


@endpoint(routes.ANALYSIS)
def handler(request: Request[requests.AnalysisQuery]) -> replies.Analysis:
    stored, _ = replay(request.backend, request.caller_if_known, request.path_id)
    return analysis_view(stored.game, request.input.before)
