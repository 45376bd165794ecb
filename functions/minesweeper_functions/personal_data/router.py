from minesweeper.api.personal_data import routes
from minesweeper.api.router import Router

handler = Router(routes, __package__)
