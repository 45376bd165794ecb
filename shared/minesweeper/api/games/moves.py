"""What the three routes that make moves share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from minesweeper.api import replies
from minesweeper.api.games.views import turn_view
from minesweeper.api.http.adapter import Request
from minesweeper.engine.game import Status
from minesweeper.engine.moves import Move
from minesweeper.service.games.play import play
from minesweeper.service.scores.eligibility import awaits_ruling


def take_turn(
    request: Request[Any], version: int, moves: Sequence[Move], field_prefix: str = ""
) -> replies.PlayedGame:
    turn = play(request.backend, request.player_id, request.game_id, version, moves, field_prefix)
    if turn.changed:
        request.metrics["Moves"] = turn.applied
        if turn.stored.game.finished:
            won = turn.stored.game.status is Status.WON
            request.metrics["GamesWon" if won else "GamesLost"] = 1
            if awaits_ruling(turn.stored):
                request.metrics["WinsFlagged"] = 1
    return turn_view(turn)
