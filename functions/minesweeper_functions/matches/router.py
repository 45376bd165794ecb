from minesweeper.api.matches import routes
from minesweeper.api.router import Router

handler = Router(routes, __package__)
