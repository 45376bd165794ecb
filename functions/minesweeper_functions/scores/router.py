from minesweeper.api.router import Router
from minesweeper.api.scores import routes

handler = Router(routes, __package__)
