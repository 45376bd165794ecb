"""Reviewing a win for signs that no person played it.

Accusing an honest player is the worse mistake, so each limit lies far outside recorded play, and
each judges a whole game. Only what a Replay holds is read: anyone can reach the same verdict.
docs/fair-play.md gives the margins, and docs/performance.md the catch rates.
"""

from __future__ import annotations

from enum import StrEnum

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game, Status
from minesweeper.engine.review.click_pattern import ClickPattern, share_in_order, share_of_leaps
from minesweeper.engine.review.clocks import Clocks
from minesweeper.engine.review.pace import lead
from minesweeper.engine.rules import PRESETS

# The free clicks cover luck, and clicks made before the first request arrived.
FREE_CLICKS = 12
MOST_CLICKS_A_SECOND = 10
# Wider than the free clicks, as it judges every point of a game and not only its end.
MOST_LEAD = 16

INSTANT_WIN_CLICKS = 5
INSTANT_WIN_MS = 100

BURST_REVEALS = 10
LEAST_BURST_MS = 450

STEADY_FROM_REVEALS = 18
LEAST_SPREAD = 0.13

MECHANICAL_FROM_REVEALS = 100
MECHANICAL_UNDER_GAP_MS = 800
LEAST_CORRELATION = 0.2
MOST_IN_ORDER = 0.72
MOST_LEAPS = 0.25


class Suspicion(StrEnum):
    TOO_FAST = "too_fast"
    BOT_PATTERN = "bot_pattern"


def review(game: Game) -> tuple[Suspicion, ...]:
    if game.status is not Status.WON:
        return ()
    clocks = Clocks.of(game)
    found = []
    if _over_too_soon(game, clocks.logged) or _ran_ahead(clocks):
        found.append(Suspicion.TOO_FAST)
    if _bot_pattern(clocks):
        found.append(Suspicion.BOT_PATTERN)
    return tuple(found)


def _over_too_soon(game: Game, pattern: ClickPattern) -> bool:
    clicks = len(pattern.clicks)
    if (
        game.setup.size in PRESETS.values()
        and clicks >= INSTANT_WIN_CLICKS
        and game.time_ms < INSTANT_WIN_MS
    ):
        return True
    # Chords can clear a board in fewer clicks than its 3BV.
    needed = min(bbbv(game.board), clicks)
    return (needed - FREE_CLICKS) * 1000 > MOST_CLICKS_A_SECOND * game.time_ms


def _ran_ahead(clocks: Clocks) -> bool:
    """At any point, by the server's clock. A win that only a late start excuses is held."""
    if clocks.arrived is None:
        return False
    return lead(clocks.arrived, MOST_CLICKS_A_SECOND) > MOST_LEAD and not (
        clocks.started_late() and lead(clocks.logged, MOST_CLICKS_A_SECOND) <= MOST_LEAD
    )


def _bot_pattern(clocks: Clocks) -> bool:
    logged, arrived = clocks.logged, clocks.arrived
    if arrived and is_steady(arrived) and not clocks.queued():
        return True
    if arrived and clocks.disagree():
        return _mechanical(arrived)
    # Without `t_ms`, a person's batched moves look instant.
    return (clocks.client_timed and _instant(logged)) or is_steady(logged) or _mechanical(logged)


def _instant(pattern: ClickPattern) -> bool:
    return (
        len(pattern.revealing_clicks) >= BURST_REVEALS + FREE_CLICKS
        and pattern.median_span_ms(BURST_REVEALS) < LEAST_BURST_MS
    )


def is_steady(pattern: ClickPattern) -> bool:
    return len(pattern.revealing_clicks) >= STEADY_FROM_REVEALS and pattern.spread() < LEAST_SPREAD


def _mechanical(pattern: ClickPattern) -> bool:
    """A program's route, taken briskly, with long reaches no slower than short ones.

    Neither sign is enough alone: a keyboard player may work row by row, and distance costs
    nothing to one who plays with two thumbs.
    """
    route = pattern.route()
    return (
        len(pattern.revealing_clicks) >= MECHANICAL_FROM_REVEALS
        and (share_in_order(route) > MOST_IN_ORDER or share_of_leaps(route) > MOST_LEAPS)
        and pattern.median_gap_ms() < MECHANICAL_UNDER_GAP_MS
        and not pattern.batched()
        and pattern.correlation() < LEAST_CORRELATION
    )
