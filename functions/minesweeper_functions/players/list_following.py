from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.players import replies, requests, routes
from minesweeper.service.players.follows import followed_page


@endpoint(routes.FOLLOWING)
def handler(request: Request[requests.FollowingQuery]) -> replies.FollowingPage:
    asked = request.input
    page, cursor = followed_page(request.backend, request.player_id, asked.limit, asked.cursor)
    return {"players": [{"id": it.id, "name": it.name} for it in page], "cursor": cursor}
