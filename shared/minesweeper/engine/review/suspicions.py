"""Reviewing a win for signs that no person played it.

Accusing an honest player is the worse mistake, so each limit lies far outside recorded play, and
each judges a whole game. Only what a Replay holds is read: anyone can reach the same verdict.
docs/fair-play.md gives the margins and the catch rates.
"""

from __future__ import annotations

from enum import StrEnum

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game, Status
from minesweeper.engine.review.click_pattern import ClickPattern

# The free clicks cover luck, and clicks made before the first request arrived.
FREE_CLICKS = 12
MOST_CLICKS_A_SECOND = 10

BURST_REVEALS = 10
LEAST_BURST_MS = 450

STEADY_FROM_REVEALS = 18
STEADY_FROM_CLICKS = 28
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
    pattern = ClickPattern.of(game)
    found = []
    if _too_fast(game, pattern):
        found.append(Suspicion.TOO_FAST)
    # Without `t_ms`, a person's batched moves look instant.
    if (game.log.client_timed and _instant(pattern)) or _steady(pattern) or _mechanical(pattern):
        found.append(Suspicion.BOT_PATTERN)
    return tuple(found)


def _too_fast(game: Game, pattern: ClickPattern) -> bool:
    """By the server's clock alone, since a client can lie in `t_ms`."""
    # Chords can clear a board in fewer clicks than its 3BV.
    clicks = min(bbbv(game.board), len(pattern.clicks))
    return (clicks - FREE_CLICKS) * 1000 > MOST_CLICKS_A_SECOND * game.time_ms


def _instant(pattern: ClickPattern) -> bool:
    return (
        len(pattern.revealing_clicks) >= BURST_REVEALS + FREE_CLICKS
        and pattern.median_span_ms(BURST_REVEALS) < LEAST_BURST_MS
    )


def _steady(pattern: ClickPattern) -> bool:
    return (
        len(pattern.revealing_clicks) >= STEADY_FROM_REVEALS
        and len(pattern.clicks) >= STEADY_FROM_CLICKS
        and pattern.spread() < LEAST_SPREAD
    )


def _mechanical(pattern: ClickPattern) -> bool:
    """A program's route, taken briskly, with long reaches no slower than short ones.

    Neither sign is enough alone: a keyboard player may work row by row, and distance costs
    nothing to one who plays with two thumbs.
    """
    return (
        len(pattern.revealing_clicks) >= MECHANICAL_FROM_REVEALS
        and (pattern.share_in_order() > MOST_IN_ORDER or pattern.share_of_leaps() > MOST_LEAPS)
        and pattern.median_gap_ms() < MECHANICAL_UNDER_GAP_MS
        and not pattern.batched()
        and pattern.correlation() < LEAST_CORRELATION
    )
