"""What the three routes that make moves share."""

from __future__ import annotations

from typing import Any

from minesweeper.api.call import Request
from minesweeper.api.games import replies
from minesweeper.api.games.views import played_game_view
from minesweeper.engine.game import Status
from minesweeper.service.games.batches import Batch
from minesweeper.service.games.play import play
from minesweeper.service.scores.eligibility import awaits_ruling, is_held


def make_moves(request: Request[Any], batch: Batch, field_prefix: str = "") -> replies.PlayedGame:
    backend, max_cells = request.backend, request.call.max_cells
    result = play(backend, request.player_id, request.path_id, batch, field_prefix, max_cells)
    if result.changed:
        request.metrics["Moves"] = result.applied
        if result.stored.game.finished:
            won = result.stored.game.status is Status.WON
            request.metrics["GamesWon" if won else "GamesLost"] = 1
            if is_held(result.stored):
                request.metrics["WinsHeld"] = 1
            elif awaits_ruling(result.stored):
                request.metrics["WinsFlagged"] = 1
    return played_game_view(result)
