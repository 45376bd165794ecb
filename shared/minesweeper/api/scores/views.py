"""Leaderboards: which one is asked for, and how it is shown."""

from __future__ import annotations

from minesweeper.api.instants import instant, instant_or_null, start_of
from minesweeper.api.scores import replies
from minesweeper.api.scores.requests import Circle, LeaderboardQuery
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid
from minesweeper.service.scores.leaderboards import (
    Entry,
    LeaderboardChoice,
    LeaderboardPage,
    among_followed,
    around,
)
from minesweeper.storage.scores.leaderboard_kinds import KINDS


def query_of(asked: LeaderboardQuery) -> LeaderboardChoice:
    on = start_of(asked.on) if asked.on else None
    kind = KINDS[asked.ranking]
    if asked.period not in kind.periods:
        periods = " or ".join(kind.periods)
        raise Invalid(("period", f"must be {periods} for the ranking {asked.ranking}"))
    return LeaderboardChoice(asked.difficulty, asked.mode, asked.period, on, kind)


def leaderboard_view(page: LeaderboardPage) -> replies.Leaderboard:
    leaderboard = page.leaderboard
    return {
        "difficulty": leaderboard.difficulty.value,
        "mode": leaderboard.mode.value,
        "period": leaderboard.period.value,
        "starts_at": instant_or_null(leaderboard.starts_at),
        "ends_at": instant_or_null(leaderboard.ends_at),
        "total": page.total,
        "cursor": page.cursor,
        "entries": [_entry_view(entry) for entry in page.entries],
    }


def my_leaderboard(
    backend: Backend, player_id: str, choice: LeaderboardChoice, among: Circle, reach: int
) -> replies.MyLeaderboard:
    if among is Circle.FOLLOWING:
        page = among_followed(backend, player_id, choice)
    else:
        page = around(backend, player_id, choice, reach)
    me = _entry_view(page.me) if page.me else None
    return {**leaderboard_view(page), "me": me}


def _entry_view(entry: Entry) -> replies.Entry:
    rank, name, best = entry
    return {
        "rank": rank,
        "player": {"id": best.player_id, "name": name},
        "time_ms": best.time_ms,
        "game_id": best.game_id,
        "finished_at": instant(best.finished_at),
        "bbbv": best.bbbv,
        "verified": best.verified,
    }
