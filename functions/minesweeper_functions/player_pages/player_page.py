from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.player_pages import replies, routes
from minesweeper.api.player_pages.views import page_view
from minesweeper.api.requests import Nothing
from minesweeper.service.player_pages.pages import page_of


@endpoint(routes.PLAYER_PAGE)
def handler(request: Request[Nothing]) -> replies.PublicProfile:
    return page_view(page_of(request.backend, request.path_id))
