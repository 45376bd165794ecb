"""Leaderboards: which one is asked for, and how it is shown."""

from __future__ import annotations

import calendar

from minesweeper.api import replies
from minesweeper.api.instants import instant, instant_or_null
from minesweeper.api.requests import BoardChoice
from minesweeper.service.scores.leaderboards import Choice, Entry, Standings


def choice_of(asked: BoardChoice) -> Choice:
    on = calendar.timegm(asked.on.timetuple()) * 1000 if asked.on else None
    return Choice(asked.difficulty, asked.mode, asked.period, on)


def leaderboard_view(standings: Standings) -> replies.Leaderboard:
    board = standings.board
    return {
        "difficulty": board.difficulty.value,
        "mode": board.mode.value,
        "period": board.period.value,
        "starts_at": instant_or_null(board.starts_at),
        "ends_at": instant_or_null(board.ends_at),
        "total": standings.total,
        "cursor": standings.cursor,
        "entries": [_entry_view(entry) for entry in standings.entries],
    }


def my_leaderboard_view(standings: Standings) -> replies.MyLeaderboard:
    me = _entry_view(standings.me) if standings.me else None
    return {**leaderboard_view(standings), "me": me}


def _entry_view(entry: Entry) -> replies.Entry:
    rank, name, best = entry
    return {
        "rank": rank,
        "player": {"id": best.player_id, "name": name},
        "time_ms": best.time_ms,
        "game_id": best.game_id,
        "finished_at": instant(best.finished_at),
    }
