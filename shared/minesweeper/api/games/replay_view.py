"""A finished game as a Replay."""

from __future__ import annotations

from minesweeper.api.games import replies
from minesweeper.api.instants import instant
from minesweeper.engine.game import Game, Status
from minesweeper.engine.randomness import commitment
from minesweeper.engine.replay import REPLAY_FORMAT
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.games.stored_game import Ruling, StoredGame
from minesweeper.storage.players.players import Player


def replay_view(stored: StoredGame, player: Player) -> replies.Replay:
    game = stored.game
    size, mode, seed, dealer = game.setup
    return {
        "format": REPLAY_FORMAT,
        "id": stored.id,
        "player": {"id": player.id, "name": player.name},
        "finished_at": instant(stored.finished_at),
        "ranked": not unranked_reasons(stored),
        "verified": stored.moderation.ruling is Ruling.APPROVED,
        "rows": size.rows,
        "cols": size.cols,
        "difficulty": stored.difficulty.value,
        "mode": mode.value,
        "dealer": dealer,
        "seed": seed,
        "commitment": None if seed is None else commitment(seed),
        "mine_cells": game.board.grid.positions(game.board.mines),
        "status": "won" if game.status is Status.WON else "lost",
        "time_ms": game.time_ms,
        "client_timed": game.log.client_timed,
        "moves": moves_view(game),
    }


def moves_view(game: Game) -> list[replies.ReplayMove]:
    arrivals = game.arrivals or [None] * game.log.length
    return [
        {"action": action.value, "row": row, "col": col, "t_ms": t_ms or 0, "at_ms": at_ms}
        for (action, row, col, t_ms), at_ms in zip(game.moves, arrivals, strict=True)
    ]
