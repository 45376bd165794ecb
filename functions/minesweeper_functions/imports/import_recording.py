from minesweeper.api.body import TooLarge
from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games import replies
from minesweeper.api.games.views import game_view
from minesweeper.api.imports import requests, routes
from minesweeper.service.imports.importing import import_recording
from minesweeper.service.imports.recordings import MAX_RECORDING_BYTES


@endpoint(routes.IMPORT)
def handler(request: Request[requests.NewImport]) -> replies.Game:
    if len(request.input.data) > MAX_RECORDING_BYTES:
        raise TooLarge("A recording may hold 1 MiB.")
    stored, is_new = import_recording(
        request.backend, request.player_id, request.call.address, request.input.data
    )
    if not is_new:
        request.status = 200
    return game_view(stored, request.backend.clock())
