"""A finished game as a Replay."""

from __future__ import annotations

from collections.abc import Sequence

from minesweeper.api.games import replies
from minesweeper.api.games.views import clicks_view, imported_view
from minesweeper.api.instants import date_of, instant
from minesweeper.api.replies import PlayerName
from minesweeper.engine.figures import figures_of
from minesweeper.engine.game import Game, Status
from minesweeper.engine.randomness import commitment
from minesweeper.engine.replay import REPLAY_FORMAT
from minesweeper.engine.rules import Difficulty
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.games.stored_game import StoredGame, WinStatus
from minesweeper.storage.players.players import Player


def replay_view(stored: StoredGame, player: Player) -> replies.Replay:
    name: PlayerName = {"id": player.id, "name": player.name}
    reasons = unranked_reasons(stored)
    return {
        **replay_record(stored.id, name, stored.difficulty, stored.game, stored.finished_at),
        "ranked": not reasons,
        "unranked_reasons": reasons,
        "practice": stored.practice,
        "copied_moves": stored.game.copied_moves,
        "imported": imported_view(stored),
        "daily": None if stored.daily is None else date_of(stored.daily),
        "verified": stored.moderation.status is WinStatus.APPROVED,
        "status": "won" if stored.game.status is Status.WON else "lost",
        "clicks": clicks_view(stored.clicks),
        "estimated_ms": figures_of(stored.game).estimated_ms,
    }


def replay_record(
    replay_id: str, player: PlayerName, difficulty: Difficulty, game: Game, finished_at: int
) -> replies.ReplayRecord:
    size, mode, seed, dealer = game.setup
    return {
        "format": REPLAY_FORMAT,
        "id": replay_id,
        "player": player,
        "finished_at": instant(finished_at),
        "ranked": False,
        "verified": False,
        "rows": size.rows,
        "cols": size.cols,
        "difficulty": difficulty.value,
        "mode": mode.value,
        "dealer": dealer,
        "seed": seed,
        "commitment": None if seed is None else commitment(seed),
        "mine_cells": game.board.grid.positions(game.board.mines),
        "time_ms": game.time_ms,
        "client_timed": game.log.client_timed,
        "moves": moves_view(game),
    }


def moves_view(game: Game) -> list[replies.ReplayMove]:
    arrivals: Sequence[int | None] = game.arrivals or [None] * game.log.length
    return [
        {"action": action.value, "row": row, "col": col, "t_ms": t_ms or 0, "at_ms": at_ms}
        for (action, row, col, t_ms), at_ms in zip(game.moves, arrivals, strict=True)
    ]
