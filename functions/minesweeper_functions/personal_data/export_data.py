from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.personal_data import routes
from minesweeper.api.personal_data.export import export_page
from minesweeper.api.players import requests
from minesweeper.api.players.export_replies import ExportPage


@endpoint(routes.EXPORT)
def handler(request: Request[requests.ExportQuery]) -> ExportPage:
    return export_page(request.backend, request.player_id, request.input.cursor)
