"""Measures of how a game was clicked: its rhythm and its route."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.positions import steps_of

LEAP_CELLS = 5
# Fast players begin with blind clicks, far apart and at full speed.
_BLIND_CLICKS = 12
# `t_ms` can be any size, and floats cannot.
_LONGEST_GAP_MS = 10**12


class Click(NamedTuple):
    cell: tuple[int, int]
    t_ms: int


class ClickPattern(NamedTuple):
    clicks: list[Click]
    """The moves from the first reveal on, less the idle repeats of a double click or held key."""
    revealing_clicks: list[Click]
    """The clicks that opened something."""

    @staticmethod
    def of(game: Game) -> ClickPattern:
        clicks: list[Click] = []
        revealing_clicks: list[Click] = []
        for step in steps_of(game):
            move = step.move
            click = Click((move.row, move.col), move.t_ms or 0)
            if step.opened:
                revealing_clicks.append(click)
                clicks.append(click)
            elif clicks and click.cell != clicks[-1].cell:
                clicks.append(click)
        return ClickPattern(clicks, revealing_clicks)

    def gaps(self) -> list[int]:
        return [min(b.t_ms - a.t_ms, _LONGEST_GAP_MS) for a, b in pairwise(self.clicks)]

    def median_gap_ms(self) -> int:
        return _median(self.gaps())

    def median_span_ms(self, count: int) -> int:
        """How long `count` reveals take. Unlike a gap, it outlasts a coarse or bunched clock."""
        spans = zip(self.revealing_clicks, self.revealing_clicks[count:], strict=False)
        return _median([last.t_ms - first.t_ms for first, last in spans])

    def batched(self) -> bool:
        """Whether so many clicks share a time that the gaps tell of the network, not the player."""
        gaps = self.gaps()
        return gaps.count(0) * 10 > len(gaps)

    def spread(self) -> float:
        """Deviation over mean of the gaps, less the longest twentieth: a stall hides nothing."""
        gaps = sorted(self.gaps())
        del gaps[-1 - len(gaps) // 20 :]
        total = sum(gaps)
        if not total:
            return math.inf
        return math.sqrt(len(gaps) * sum(gap * gap for gap in gaps) - total * total) / total

    def correlation(self) -> float:
        """Spearman's, between how far each click is from the last and how long it took."""
        distances = _centred_ranks(_distances(self.clicks)[_BLIND_CLICKS:])
        gaps = _centred_ranks(self.gaps()[_BLIND_CLICKS:])
        scale = math.hypot(*distances) * math.hypot(*gaps)
        return sum(a * b for a, b in zip(distances, gaps, strict=True)) / scale if scale else 0

    def share_in_order(self) -> float:
        """How many reveals keep to one sweep, by rows or by columns, in either direction."""
        steps = [(a.cell, b.cell) for a, b in pairwise(self.revealing_clicks)]
        by_rows = sum(a < b for a, b in steps) / len(steps)
        by_columns = sum(a[::-1] < b[::-1] for a, b in steps) / len(steps)
        return max(by_rows, 1 - by_rows, by_columns, 1 - by_columns)

    def share_of_leaps(self) -> float:
        distances = _distances(self.revealing_clicks)
        return sum(distance >= LEAP_CELLS for distance in distances) / len(distances)


def _distances(clicks: Sequence[Click]) -> list[float]:
    return [math.dist(a.cell, b.cell) for a, b in pairwise(clicks)]


def _median(values: Sequence[int]) -> int:
    return sorted(values)[len(values) // 2]


def _centred_ranks(values: Sequence[float]) -> list[int]:
    """Twice each value's rank, less the mean of those; ties share one."""
    ordered = sorted(values)
    return [bisect_left(ordered, v) + bisect_right(ordered, v) - len(values) for v in values]
