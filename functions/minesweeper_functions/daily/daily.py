from minesweeper.api.call import Request
from minesweeper.api.daily import replies, routes
from minesweeper.api.daily.views import daily_view
from minesweeper.api.endpoint import endpoint
from minesweeper.api.requests import Nothing
from minesweeper.service.daily.streaks import own_progress


@endpoint(routes.DAILY)
def handler(request: Request[Nothing]) -> replies.Daily:
    now = request.backend.clock()
    return daily_view(own_progress(request.backend, request.player_id, now), now)
