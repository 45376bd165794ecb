from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies, requests, routes
from minesweeper.api.games.views import game_view
from minesweeper.service.games.history import list_games


@endpoint(routes.LIST_GAMES)
def handler(request: Request[requests.GameListQuery]) -> replies.GamePage:
    asked, now = request.input, request.backend.clock()
    page = list_games(request.backend, request.player_id, asked.status, asked.limit, asked.cursor)
    return {"games": [game_view(stored, now) for stored in page.games], "cursor": page.cursor}
