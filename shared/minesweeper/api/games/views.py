"""Games as a player may see them. Mines, seed and 3BV appear only once a game has ended."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.api.games import replies
from minesweeper.api.instants import date_of, instant, instant_or_null
from minesweeper.engine.clicks import Clicks
from minesweeper.engine.figures import figures_of
from minesweeper.engine.randomness import commitment
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.games.stored_game import StoredGame

if TYPE_CHECKING:
    from minesweeper.service.games.play import MoveResult


def game_view(stored: StoredGame, now: int) -> replies.Game:
    game = stored.game
    (rows, cols, mines), mode, seed, _ = game.setup
    return {
        "id": stored.id,
        "version": stored.version,
        "status": game.status.value,
        "difficulty": stored.difficulty.value,
        "mode": mode.value,
        "practice": stored.practice,
        "copied_moves": game.copied_moves,
        "imported": imported_view(stored),
        "assisted": stored.assisted,
        "shared": stored.shared,
        "daily": None if stored.daily is None else date_of(stored.daily),
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "flags": game.board.flags.bit_count(),
        "moves_count": game.log.length,
        "board": game.board.rows_as_text(),
        "created_at": instant(stored.created_at),
        "started_at": instant_or_null(game.timer.started_at),
        "finished_at": instant_or_null(game.timer.stopped_at),
        "expires_at": instant_or_null(stored.expires_at),
        "elapsed_ms": game.timer.elapsed_ms(now),
        "commitment": None if seed is None else commitment(seed),
        "result": _result(stored) if game.finished else None,
    }


def imported_view(stored: StoredGame) -> replies.Imported | None:
    source = stored.imported
    return {"format": source.format, "program": source.program} if source else None


def played_game_view(result: MoveResult) -> replies.PlayedGame:
    view = game_view(result.stored, result.now)
    board, cells = view["board"], result.stored.game.board.grid.positions(result.opened)
    opened = [(row, col, int(board[row][col])) for row, col in cells]
    return {**view, "opened": opened, "applied": result.applied}


def clicks_view(clicks: Clicks) -> replies.Clicks:
    reveals, flags, chords, wasted = clicks
    return {"reveals": reveals, "flags": flags, "chords": chords, "wasted": wasted}


def _result(stored: StoredGame) -> replies.Result:
    game, board = stored.game, stored.game.board
    figures, reasons = figures_of(game), unranked_reasons(stored)
    return {
        "time_ms": game.time_ms,
        "mine_cells": board.grid.positions(board.mines),
        "exploded": board.grid.positions(board.exploded),
        "seed": game.setup.seed,
        "bbbv": figures.bbbv,
        "bbbv_solved": figures.bbbv_solved,
        "bbbv_per_s": figures.bbbv_per_s,
        "efficiency": figures.efficiency,
        "clicks": clicks_view(stored.clicks),
        "estimated_ms": figures.estimated_ms,
        "ranked": not reasons,
        "unranked_reasons": reasons,
    }
