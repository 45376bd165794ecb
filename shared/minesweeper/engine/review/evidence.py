"""What a moderator sees beside a replay. It runs the solver, so it has no place in a move."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.positions import steps_of
from minesweeper.engine.review.holds import hold_reasons
from minesweeper.engine.review.measures import Measure, measures_of
from minesweeper.engine.review.suspicions import review

MOST_PACE_POINTS = 500


class PacePoint(NamedTuple):
    at_ms: int
    """By the server's clock; the logged time in a game without arrivals."""
    t_ms: int
    clicks: int
    """Revealing clicks so far."""
    opened: int
    """Cells open so far."""


class Evidence(NamedTuple):
    measures: list[Measure]
    pace: list[PacePoint]
    hold_reasons: list[str]
    """Why the server's timing leaves the win in doubt, whatever its time."""
    doubt: float
    """From 0 to 1. It orders a queue, and is no probability. A flagged win has 0.5 or more."""


def evidence_of(game: Game) -> Evidence:
    measures = measures_of(game)
    reasons = list(map(str, hold_reasons(game)))
    signs = len(reasons) + sum(measure.excess for measure in measures)
    doubt = (bool(review(game)) + signs / (signs + 2)) / 2
    return Evidence(measures, pace_of(game), reasons, round(doubt, 4))


def pace_of(game: Game) -> list[PacePoint]:
    """A point for each revealing click, thinned out evenly in a very long game."""
    arrivals = game.arrivals
    points: list[PacePoint] = []
    for index, step in enumerate(steps_of(game)):
        if step.opened:
            t_ms = step.move.t_ms or 0
            at_ms = t_ms if arrivals is None else arrivals[index]
            opened = step.after.board.opened.bit_count()
            points.append(PacePoint(at_ms, t_ms, len(points) + 1, opened))
    return points[:: -1 - len(points) // MOST_PACE_POINTS][::-1]
