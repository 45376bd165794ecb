from minesweeper.api.call import Request
from minesweeper.api.config import replies, routes
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.requests import MAX_BATCH
from minesweeper.api.requests import Nothing
from minesweeper.engine import rules


@endpoint(routes.CONFIG)
def handler(request: Request[Nothing]) -> replies.Config:
    sign_in = request.backend.sign_in
    return {
        "difficulties": [
            {"name": name.value, "rows": rows, "cols": cols, "mines": mines}
            for name, (rows, cols, mines) in rules.PRESETS.items()
        ],
        "modes": [mode.value for mode in rules.Mode],
        "limits": {
            "max_side": rules.MAX_SIDE,
            "max_batch": MAX_BATCH,
            "no_guess_max_cells": rules.NO_GUESS_MAX_CELLS,
            "no_guess_max_density": rules.NO_GUESS_MAX_PERCENT / 100,
        },
        "socket_url": request.backend.socket_url,
        "sign_in": {"issuer": sign_in.issuer, "client_id": sign_in.client_id} if sign_in else None,
    }
