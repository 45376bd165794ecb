from minesweeper.api.puzzles import routes
from minesweeper.api.router import Router

handler = Router(routes, __package__)
