"""A player's totals, and their days won in the daily challenge."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from minesweeper.engine.game import Status
from minesweeper.storage.scores.best_times import Change
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import TIME, Period
from minesweeper.storage.scores.outcomes import Outcome
from minesweeper.storage.scores.player_stats import PlayerStats, Totals


def stats_of(stored: PlayerStats, counted: list[Outcome], ranked: list[Outcome]) -> PlayerStats:
    """Worked out afresh, with the revision of `stored`."""
    stats = {}
    for stats_key in {outcome.stats_key for outcome in counted}:
        if stats_key is not None:
            played = [outcome for outcome in counted if outcome.stats_key == stats_key]
            wins = [win for win in ranked if win.stats_key == stats_key]
            won = sum(outcome.status is Status.WON for outcome in played)
            best_ms = min((win.time_ms for win in wins), default=None)
            stats[stats_key] = Totals(len(played), won, best_ms, _best_speed(wins))
    days = frozenset(it.daily for it in counted if it.daily is not None and it.in_streak)
    return stored._replace(stats=stats, won_days=days)


def stats_with(
    stored: PlayerStats,
    outcome: Outcome,
    is_new: bool,
    changes: list[Change],
    other_wins: Callable[[], list[Outcome]],
) -> PlayerStats:
    """With one game taken into account. `changes` are those that it makes to the bests."""
    if outcome.daily is not None:
        day, days = {outcome.daily}, stored.won_days
        return stored._replace(won_days=days | day if outcome.in_streak else days - day)

    stats_key = (outcome.difficulty, outcome.mode)
    played, won, best_ms, speed = stored.stats.get(stats_key, Totals())
    if is_new:
        played, won = played + 1, won + (outcome.status is Status.WON)
    bests = {change.leaderboard: change.after for change in changes}
    if (all_time := Leaderboard(*stats_key, Period.ALL, 0, TIME)) in bests:
        fastest, own_speed = bests[all_time], _best_speed([outcome]) or 0
        if fastest is None:
            speed = None
        elif not outcome.ranked:
            if speed == own_speed:
                speed = _best_speed(win for win in other_wins() if win.stats_key)
        elif best_ms is None or speed is not None:
            speed = max(speed or 0, own_speed)
        best_ms = fastest.time_ms if fastest else None
    return stored._replace(stats={**stored.stats, stats_key: Totals(played, won, best_ms, speed)})


def _best_speed(wins: Iterable[Outcome]) -> int | None:
    """3BV in 1,000 s. None if a win's 3BV is unknown, as that one may be the best."""
    speeds = []
    for win in wins:
        if win.bbbv is None:
            return None
        speeds.append(win.bbbv * 1_000_000 // max(1, win.time_ms))
    return max(speeds, default=None)
