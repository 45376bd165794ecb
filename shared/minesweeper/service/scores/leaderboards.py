"""Reading a leaderboard. A page or a player's rank costs the same reads whatever its size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import bad_cursor, read_cursor, write_cursor
from minesweeper.service.errors import player_erased
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.players import following, players
from minesweeper.storage.scores import best_times, rank_tree
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.leaderboard import DAY_MS, Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import TIME, LeaderboardKind, Period
from minesweeper.storage.scores.rank_tree import Place, Ranks

_POSITION = r"-?\d{1,7}/\d{8}#\d{13}#\w{1,40}#\w{1,40}"


class LeaderboardChoice(NamedTuple):
    difficulty: Difficulty
    mode: Mode
    period: Period
    on: int | None = None
    """An instant in the wanted day or week; None for the current one."""
    kind: LeaderboardKind = TIME

    def leaderboard(self, now: int) -> Leaderboard:
        instant = now if self.on is None else self.on
        return Leaderboard.at(self.difficulty, self.mode, self.period, instant, self.kind)


class Entry(NamedTuple):
    rank: int
    name: str
    best: BestTime


class LeaderboardPage(NamedTuple):
    leaderboard: Leaderboard
    total: int
    entries: list[Entry]
    cursor: str | None = None
    me: Entry | None = None


def page(
    backend: Backend, choice: LeaderboardChoice, limit: int, cursor: str | None
) -> LeaderboardPage:
    db, now = backend.db, backend.clock()
    scope = f"{choice.difficulty}#{choice.mode}#{choice.period}"
    if choice.kind is not TIME:
        scope += f"#{choice.kind.name}"
    leaderboard, after = choice.leaderboard(now), None
    if cursor:
        # A cursor remembers its day, so paging past midnight stays on the same leaderboard.
        day, after = read_cursor(scope, cursor, _POSITION).split("/")
        leaderboard = choice.leaderboard(int(day) * DAY_MS)
        if leaderboard.first_day != int(day):
            raise bad_cursor()
    if leaderboard.expired(now):
        return LeaderboardPage(leaderboard, 0, [])

    found = best_times.listed(db, leaderboard, limit + 1, after)
    shown = found[:limit]
    first_score = [best.score for best in shown[:1]]
    if after:
        ranks = rank_tree.read(db, leaderboard, first_score)
    else:
        # The first page ranks itself, and so begins with 1 even while the index lags.
        total = rank_tree.read(db, leaderboard, []).total
        ranks = Ranks(total, dict.fromkeys(first_score, Place(better=0, equal=1)))
    names = players.names(db, {best.player_id for best in shown})
    more = len(found) > limit
    return LeaderboardPage(
        leaderboard,
        ranks.total,
        list(_entries(shown, ranks, names)),
        write_cursor(scope, f"{leaderboard.first_day}/{shown[-1].position}") if more else None,
    )


def around(
    backend: Backend, player_id: str, choice: LeaderboardChoice, reach: int
) -> LeaderboardPage:
    db, now = backend.db, backend.clock()
    leaderboard = choice.leaderboard(now)
    kept = not leaderboard.expired(now)
    mine = best_times.load(db, player_id, [leaderboard]).get(leaderboard) if kept else None
    ahead: list[BestTime] = []
    behind: list[BestTime] = []
    if mine and reach:
        # The index may lag and still hold the caller's earlier best, so one more is asked for.
        ahead = _others(
            best_times.listed(db, leaderboard, reach + 1, mine.position, "<"), player_id, reach
        )[::-1]
        behind = _others(
            best_times.listed(db, leaderboard, reach + 1, mine.position, ">"), player_id, reach
        )
    names = players.names(db, {player_id, *(best.player_id for best in ahead + behind)})
    if player_id not in names:
        raise player_erased()
    if mine is None:
        return LeaderboardPage(
            leaderboard, rank_tree.read(db, leaderboard, []).total if kept else 0, []
        )

    # The caller's rank comes from the counters alone, so it is exact even while the index lags.
    ranks = rank_tree.read(db, leaderboard, [mine.score, *(best.score for best in ahead[:1])])
    me, *below = _entries([mine, *behind], ranks, names)
    return LeaderboardPage(
        leaderboard, ranks.total, [*_entries(ahead, ranks, names), me, *below], me=me
    )


def among_followed(backend: Backend, player_id: str, choice: LeaderboardChoice) -> LeaderboardPage:
    """The caller and all whom they follow, ranked among themselves, in at most five calls."""
    db, now = backend.db, backend.clock()
    leaderboard, caller = choice.leaderboard(now), load_caller(backend, player_id)
    if leaderboard.expired(now):
        return LeaderboardPage(leaderboard, 0, [])
    # The caller's entry is read apart, as a batch holds no more keys than a full list has.
    found = best_times.load_for_players(db, leaderboard, following.load(db, player_id))
    profiles = players.load_many(db, [best.player_id for best in found]) | {player_id: caller}
    found += best_times.load_for_players(db, leaderboard, [player_id])
    names = {it.id: it.name for it in profiles.values() if not it.banned}
    run = sorted(best for best in found if best.player_id in names)
    ranks = Ranks(len(run), {best.score: Place(better=0, equal=1) for best in run[:1]})
    entries = list(_entries(run, ranks, names))
    me = next((entry for entry in entries if entry.best.player_id == player_id), None)
    return LeaderboardPage(leaderboard, len(run), entries, me=me)


def _others(found: list[BestTime], player_id: str, reach: int) -> list[BestTime]:
    return [best for best in found if best.player_id != player_id][:reach]


def _entries(run: Sequence[BestTime], ranks: Ranks, names: dict[str, str]) -> Iterator[Entry]:
    """Rank neighbouring entries from the first one's place. Erased players are not shown."""
    ahead = 0
    for number, (score, same_score) in enumerate(groupby(run, lambda best: best.score)):
        tied = list(same_score)
        # The first score may be shared with entries before this run, which only the counters know.
        ahead, equal = ranks.places[score] if number == 0 else (ahead, 0)
        for best in tied:
            if best.player_id in names:
                yield Entry(ahead + 1, names[best.player_id], best)
        ahead += max(equal, len(tied))
