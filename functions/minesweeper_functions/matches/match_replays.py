from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, routes
from minesweeper.api.matches.replay_views import replays_view
from minesweeper.api.requests import Nothing
from minesweeper.service.matches.history import ended_match


@endpoint(routes.MATCH_REPLAYS)
def handler(request: Request[Nothing]) -> replies.MatchReplays:
    return replays_view(ended_match(request.backend, request.path_id).stored)
