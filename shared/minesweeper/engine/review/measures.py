"""A game's measures, each beside the furthest that recorded people go."""

from __future__ import annotations

import math
from typing import NamedTuple

from minesweeper.engine.bbbv import bbbv_solved
from minesweeper.engine.game import Game
from minesweeper.engine.review.click_pattern import share_in_order, share_of_leaps
from minesweeper.engine.review.clocks import Clocks
from minesweeper.engine.review.deduction import Reveals, reveals_of
from minesweeper.engine.review.pace import lead, steps_at_once

# Fewer revealing clicks than this say nothing about rhythm or route.
_MEASURED_FROM_REVEALS = 20
# Expert's. No larger board ranks, and solving one at every step would take too long.
_MOST_CELLS_SOLVED = 480
_RECORD_CLICKS_A_SECOND = 4
# `t_ms` can be any size, and JSON's numbers cannot.
_LONGEST_SHOWN_MS = 10**12


class Measure(NamedTuple):
    name: str
    label: str
    value: float
    unit: str
    """`ms`, `/s`, `share` (from 0 to 1), or empty."""
    human_limit: float
    """About the furthest that recorded mouse games go, on the side where programs lie."""
    excess: float
    """How far beyond that the value is: 0 if it is not, and 1 at most."""

    @property
    def unusual(self) -> bool:
        return self.excess > 0


def measures_of(game: Game) -> list[Measure]:
    """Those that the game is long enough for."""
    clocks = Clocks.of(game)
    speed = bbbv_solved(game.board) * 1000 / max(game.time_ms, 1)
    ahead = lead(clocks.by_server, _RECORD_CLICKS_A_SECOND)
    measures = [
        _at_most("bbbv_per_s", "3BV a second", speed, "/s", 6),
        _at_most("lead", "Most clicks ahead of four a second", ahead, "", 12),
    ]
    if len(clocks.logged.revealing_clicks) >= _MEASURED_FROM_REVEALS:
        measures += _of_clicks(clocks)
        if game.board.grid.size <= _MOST_CELLS_SOLVED:
            measures += _of_reveals(reveals_of(game))
    return [measure for measure in measures if math.isfinite(measure.value)]


def _of_clicks(clocks: Clocks) -> list[Measure]:
    pattern = clocks.by_server if clocks.disagree() else clocks.logged
    route = pattern.route()
    at_once = len(steps_at_once(clocks.by_server)) / len(route)
    drift_ms = min(clocks.drift_ms(), _LONGEST_SHOWN_MS)
    return [
        _at_least("median_gap", "Median gap", pattern.median_gap_ms(), "ms", 120),
        _at_least("spread", "Spread of gaps", pattern.spread(), "", 0.35),
        _at_least("correlation", "Correlation of distance and gap", pattern.correlation(), "", 0.2),
        _at_most("in_order", "Reveals in one sweep", share_in_order(route), "share", 0.8),
        _at_most("leaps", "Reveals that leap", share_of_leaps(route), "share", 0.4),
        _at_most("at_once", "Reveals that arrived together", at_once, "share", 0.5),
        _at_most("drift", "Usual difference of the two clocks", drift_ms, "ms", 500),
    ]


def _of_reveals(reveals: Reveals) -> list[Measure]:
    count = len(reveals.reactions_ms)
    if count + reveals.guesses < _MEASURED_FROM_REVEALS:
        return []
    guessed = reveals.guesses / (count + reveals.guesses)
    measures = [
        _at_most("guesses", "Guesses while a cell was provably safe", guessed, "share", 0.35)
    ]
    if count >= _MEASURED_FROM_REVEALS:
        quick_ms = min(sorted(reveals.reactions_ms)[count // 10], _LONGEST_SHOWN_MS)
        nearest = reveals.nearest / count
        measures += [
            _at_least("reaction", "Reaction to a safe cell, quickest tenth", quick_ms, "ms", 120),
            _at_most("nearest", "Reveals on the nearest safe cell", nearest, "share", 0.93),
        ]
    return measures


def _at_most(name: str, label: str, value: float, unit: str, limit: float) -> Measure:
    room = 1 - limit if unit == "share" else limit
    return Measure(name, label, round(value, 3), unit, limit, _clamp((value - limit) / room))


def _at_least(name: str, label: str, value: float, unit: str, limit: float) -> Measure:
    return Measure(name, label, round(value, 3), unit, limit, _clamp(1 - value / limit))


def _clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)
