from minesweeper.api.config import routes
from minesweeper.api.router import Router

handler = Router(routes, __package__)
