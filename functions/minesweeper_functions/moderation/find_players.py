from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, requests, routes, views
from minesweeper.service.moderation.lookup import search


@endpoint(routes.FIND_PLAYERS)
def handler(request: Request[requests.PlayerSearch]) -> replies.PlayerPage:
    asked = request.input
    page = search(request.backend, asked.q, asked.limit, asked.cursor)
    return {"players": [views.player_summary(it) for it in page.players], "cursor": page.cursor}
