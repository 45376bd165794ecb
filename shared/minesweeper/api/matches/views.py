"""What a viewer may see of a match. Every reply, error and push is made by `match_view`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.api.instants import instant, instant_or_null
from minesweeper.api.matches import replies
from minesweeper.engine.match import MatchStatus
from minesweeper.engine.randomness import commitment
from minesweeper.service.matches.current import Snapshot
from minesweeper.storage.matches.stored_match import StoredMatch

if TYPE_CHECKING:
    from minesweeper.service.matches.play import SeatMoveResult


def match_view(current: Snapshot, viewer_id: str = "") -> replies.Match:
    stored, now = current
    match, status = stored.match, stored.match.status(now)
    (rows, cols, mines), _, seed, _ = match.seats[0].game.setup
    finished = status is MatchStatus.FINISHED
    # Before the start, even the number of open cells would tell of the board.
    begun = finished or status is MatchStatus.PLAYING
    all_boards = finished or (begun and stored.show_boards)
    places = match.places() if finished else None
    rematch = None if stored.rematch and stored.rematch.lapsed(now) else stored.rematch
    view: replies.Match = {
        "id": stored.id,
        "revision": stored.revision,
        "status": status.value,
        "difficulty": match.difficulty.value,
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "seats": match.capacity,
        "rated": stored.rated,
        "rating_status": stored.rating_status.value if stored.rating_status and finished else None,
        "rating_note": stored.duel.note.value if stored.duel.note else None,
        "overturned": stored.duel.overturned,
        "moved_to": stored.duel.moved_to,
        "show_boards": stored.show_boards,
        "host_id": stored.entrants[0].player_id or None,
        "next_id": rematch.match_id if rematch else None,
        "next_started": bool(rematch and rematch.started),
        "previous_id": stored.previous_id,
        "awaited": [{"id": it.player_id, "name": it.name} for it in stored.awaited],
        "seats_kept_until": instant_or_null(stored.seats_kept_until),
        "removed_ids": list(stored.lobby.removed) if match.waiting else [],
        "anyone_starts_at": instant_or_null(stored.anyone_starts_at),
        "commitment": commitment(seed or ""),
        "now": instant(now),
        "created_at": instant(stored.created_at),
        "waits_until": instant(match.waits_until) if match.waiting else None,
        "starts_at": instant_or_null(match.starts_at),
        "ends_at": instant_or_null(match.ends_at),
        "ended_at": instant_or_null(match.ended_at),
        "players": [
            {
                "player": {"id": who.player_id, "name": who.name} if who.player_id else None,
                "state": seat.state.value,
                "opened": seat.opened if begun else 0,
                "time_ms": seat.time_ms,
                "place": places[index] if places else None,
                "rating_change": who.rating_change,
                "refunded": who.refunded,
                "board": board.rows_as_text() if all_boards else None,
                "exploded": board.grid.positions(board.exploded) if finished else None,
            }
            for index, (seat, who) in enumerate(zip(match.seats, stored.entrants, strict=True))
            for board in [seat.game.board]
        ],
        "result": _result(stored),
    }
    if (own := stored.seat_of(viewer_id)) is not None:
        game = match.seats[own].game
        view["me"] = {
            "seat": own,
            "version": stored.entrants[own].version,
            "board": game.board.rows_as_text() if begun else None,
            "flags": game.board.flags.bit_count(),
            "moves_count": game.log.length,
        }
    return view


def played_match_view(result: SeatMoveResult, player_id: str) -> replies.PlayedMatch:
    view = match_view(result.current, player_id)
    opened = []
    if board := view["me"]["board"]:
        cells = result.current.stored.match.seats[0].game.board.grid.positions(result.opened)
        opened = [(row, col, int(board[row][col])) for row, col in cells]
    return {**view, "opened": opened, "applied": result.applied}


def _result(stored: StoredMatch) -> replies.MatchResult | None:
    if (result := stored.match.result) is None:
        return None
    game = stored.match.seats[0].game
    winner_id = "" if result.winner is None else stored.entrants[result.winner].player_id
    return {
        "winner_id": winner_id or None,
        "reason": result.reason.value,
        "seed": game.setup.seed or "",
        "mine_cells": game.board.grid.positions(game.board.mines),
    }
