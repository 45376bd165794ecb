"""A game's measures, each beside the furthest that recorded people go."""

from __future__ import annotations

import math
from typing import NamedTuple

from minesweeper.engine.bbbv import bbbv_solved
from minesweeper.engine.game import Game
from minesweeper.engine.review.click_pattern import ClickPattern

# Fewer revealing clicks than this say nothing about rhythm or route.
_MEASURED_FROM_REVEALS = 20


class Measure(NamedTuple):
    name: str
    label: str
    value: float
    unit: str
    """`ms`, `/s`, `share` (from 0 to 1), or empty."""
    human_limit: float
    """About the furthest that recorded mouse players go, on the side where programs lie."""
    excess: float
    """How far beyond that the value is: 0 if it is not, and 1 at most."""

    @property
    def unusual(self) -> bool:
        return self.excess > 0


def measures_of(game: Game) -> list[Measure]:
    """Those that the game is long enough for."""
    pattern = ClickPattern.of(game)
    speed = bbbv_solved(game.board) * 1000 / max(game.time_ms, 1)
    measures = [_at_most("bbbv_per_s", "3BV a second", speed, "/s", 6)]
    if len(pattern.revealing_clicks) >= _MEASURED_FROM_REVEALS:
        measures += [
            _at_least("median_gap", "Median gap", pattern.median_gap_ms(), "ms", 120),
            _at_least("spread", "Spread of gaps", pattern.spread(), "", 0.35),
        ]
    return [measure for measure in measures if math.isfinite(measure.value)]


def _at_most(name: str, label: str, value: float, unit: str, limit: float) -> Measure:
    room = 1 - limit if unit == "share" else limit
    return Measure(name, label, round(value, 3), unit, limit, _clamp((value - limit) / room))


def _at_least(name: str, label: str, value: float, unit: str, limit: float) -> Measure:
    return Measure(name, label, round(value, 3), unit, limit, _clamp(1 - value / limit))


def _clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)
