"""Measures of how a game was clicked: its rhythm and its route."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from minesweeper.engine.game import Game
from minesweeper.engine.positions import steps_of

LEAP_CELLS = 5
RHYTHM_FROM_GAPS = 27
# Fast players begin with blind clicks, far apart and at full speed.
_BLIND_CLICKS = 12
# `t_ms` can be any size, and floats cannot.
_LONGEST_GAP_MS = 10**12


class Click(NamedTuple):
    number: int
    """Its place among the game's moves."""
    cell: tuple[int, int]
    ms: int
    revealed: bool
    idle: bool
    """It changed nothing."""


Pair: TypeAlias = tuple[Click, Click]


class ClickPattern(NamedTuple):
    moves: list[Click]
    """All from the first reveal on, or from where a retry's player took over."""
    clicks: list[Click]
    """Those moves, less the repeats of a double click or held key."""
    revealing_clicks: list[Click]
    """The clicks that opened something."""

    @staticmethod
    def of(game: Game) -> ClickPattern:
        """By the logged times: the player's own, where they sent any."""
        moves = []
        for number, step in enumerate(steps_of(game)):
            if step.after.timer.started_at is not None and number >= game.copied_moves:
                _, row, col, t_ms = step.move
                idle = step.after.board == step.before.board
                moves.append(Click(number, (row, col), t_ms or 0, bool(step.opened), idle))
        return ClickPattern._from(moves)

    def timed_by(self, times_ms: Sequence[int]) -> ClickPattern:
        """The same clicks by another clock, which has a time for each of the game's moves."""
        return ClickPattern._from([move._replace(ms=times_ms[move.number]) for move in self.moves])

    @staticmethod
    def _from(moves: list[Click]) -> ClickPattern:
        clicks = moves[:1] + [b for a, b in pairwise(moves) if b.revealed or b.cell != a.cell]
        return ClickPattern(moves, clicks, [move for move in moves if move.revealed])

    def gaps(self) -> list[int]:
        return _gaps(pairwise(self.clicks))

    def median_gap_ms(self) -> int:
        return median(self.gaps())

    def median_span_ms(self, count: int) -> int:
        """How long `count` reveals take. Unlike a gap, it outlasts a coarse or bunched clock."""
        spans = zip(self.revealing_clicks, self.revealing_clicks[count:], strict=False)
        return median([last.ms - first.ms for first, last in spans])

    def batched(self) -> bool:
        """Whether so many clicks share a time that the gaps tell of the network, not the player."""
        gaps = self.gaps()
        return gaps.count(0) * 10 > len(gaps)

    def spread(self) -> float:
        """The least spread of gaps, of each way to see through padding. Infinite if too short.

        Padding may take a beat of its own or fall between two, and may be idle or toggle a flag.
        It may also put the beat off, which leaves the gap before each real move steady, or at least
        the gaps with no padding at either end.
        """
        steps = [(a, b) for a, b in pairwise(self.moves) if a.cell != b.cell]
        return min(
            _spread(self.gaps()),
            _spread(_gaps(steps)),
            _spread(_gaps((a, b) for a, b in steps if not b.idle)),
            _spread(_gaps((a, b) for a, b in steps if not a.idle and not b.idle)),
            _spread(_gaps(pairwise(move for move in self.moves if not move.idle))),
            _spread(_gaps(pairwise(self.revealing_clicks))),
        )

    def correlation(self) -> float:
        """Spearman's, between how far each click is from the last and how long it took."""
        distances = _centred_ranks(_distances(self.clicks)[_BLIND_CLICKS:])
        gaps = _centred_ranks(self.gaps()[_BLIND_CLICKS:])
        scale = math.hypot(*distances) * math.hypot(*gaps)
        return sum(a * b for a, b in zip(distances, gaps, strict=True)) / scale if scale else 0

    def route(self) -> list[Pair]:
        return list(pairwise(self.revealing_clicks))


def share_in_order(route: Sequence[Pair]) -> float:
    """How many steps go through the board in order, by rows or by columns, in either direction."""
    by_rows = sum(a.cell < b.cell for a, b in route) / len(route)
    by_columns = sum(a.cell[::-1] < b.cell[::-1] for a, b in route) / len(route)
    return max(by_rows, 1 - by_rows, by_columns, 1 - by_columns)


def share_of_leaps(route: Sequence[Pair], cells: float = LEAP_CELLS) -> float:
    return sum(math.dist(a.cell, b.cell) >= cells for a, b in route) / len(route)


def _gaps(steps: Iterable[Pair]) -> list[int]:
    return [min(b.ms - a.ms, _LONGEST_GAP_MS) for a, b in steps]


def _spread(gaps: Sequence[int]) -> float:
    """Deviation over mean, less the longest twentieth: a stall hides nothing."""
    kept = sorted(gaps)[: -1 - len(gaps) // 20]
    total = sum(kept)
    if len(gaps) < RHYTHM_FROM_GAPS or not total:
        return math.inf
    return math.sqrt(len(kept) * sum(gap * gap for gap in kept) - total * total) / total


def _distances(clicks: Sequence[Click]) -> list[float]:
    return [math.dist(a.cell, b.cell) for a, b in pairwise(clicks)]


def median(values: Sequence[int]) -> int:
    """Importing `statistics` would add to every cold start of a move."""
    return sorted(values)[len(values) // 2]


def _centred_ranks(values: Sequence[float]) -> list[int]:
    """Twice each value's rank, less the mean of those; ties share one."""
    ordered = sorted(values)
    return [bisect_left(ordered, v) + bisect_right(ordered, v) - len(values) for v in values]
