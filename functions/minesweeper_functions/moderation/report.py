from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import requests, routes
from minesweeper.service.moderation.reporting import report


@endpoint(routes.REPORT)
def handler(request: Request[requests.NewReport]) -> None:
    given = request.input
    report(
        request.backend, request.player_id, given.player_id, given.reason, given.seen_in, given.note
    )
