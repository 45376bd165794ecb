from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.player_pages import replies, requests, routes
from minesweeper.api.player_pages.views import win_view
from minesweeper.service.player_pages.pages import wins_of


@endpoint(routes.PLAYER_WINS)
def handler(request: Request[requests.WinsQuery]) -> replies.WinPage:
    wins, cursor = wins_of(request.backend, request.path_id, **dict(request.input))
    return {"wins": [win_view(win) for win in wins], "cursor": cursor}
