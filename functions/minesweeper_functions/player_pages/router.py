from minesweeper.api.player_pages import routes
from minesweeper.api.router import Router

handler = Router(routes, __package__)
