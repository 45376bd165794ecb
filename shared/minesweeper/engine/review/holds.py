"""Wins whose timing fits both a script and a person on a bad connection.

Flagging them would accuse the person, and ranking them would reward the script, so they wait for a
moderator like a world-class time. docs/performance.md gives the rates.
"""

from __future__ import annotations

from enum import StrEnum

from minesweeper.engine.game import Game, Status
from minesweeper.engine.review.click_pattern import (
    RHYTHM_FROM_GAPS,
    ClickPattern,
    share_in_order,
    share_of_leaps,
)
from minesweeper.engine.review.clocks import LONGEST_OUTAGE_MS, Clocks
from minesweeper.engine.review.pace import active_ms, largest_burst, lead, short_gaps, steps_at_once
from minesweeper.engine.review.suspicions import FREE_CLICKS, is_steady
from minesweeper.engine.rules import PRESETS, Difficulty

# Twice the pace that the fastest recorded people keep up.
BRISK_CLICKS_A_SECOND = 8
# Ten seconds at that pace.
LARGEST_BACKLOG = 80
# Ten seconds of a win of twelve, the fastest that ranks without a moderator.
MOST_IN_ONE_BACKLOG = 0.85
# Longer than a client waits in order to batch.
PAUSE_MS = 2500
# The fastest recorded people have a median gap of 120 ms, and a longer mean.
LEAST_MEAN_GAP_MS = 100

BATCHED_FROM_SHARE = 0.33
MOST_BATCHED_IN_ORDER = 0.8
MOST_BATCHED_LEAPS = 0.25
# People mostly go on to a cell within two of the last.
NEARBY_CELLS = 2.1
MOST_BATCHED_NOT_NEARBY = 0.5


class HoldReason(StrEnum):
    EARLY_LEAD = "early_lead"
    BURST = "burst"
    BATCHED_IN_ORDER = "batched_sweep"
    STEADY_ARRIVALS = "steady_arrivals"


def hold_reasons(game: Game) -> tuple[HoldReason, ...]:
    if game.status is not Status.WON:
        return ()
    pattern = Clocks.of(game).by_server
    # All of a Beginner game fits in one honest backlog.
    long_enough = game.setup.size.mines > PRESETS[Difficulty.BEGINNER].mines
    applies = {
        HoldReason.EARLY_LEAD: lead(pattern, BRISK_CLICKS_A_SECOND) > FREE_CLICKS,
        HoldReason.BURST: long_enough and (_came_in_bursts(pattern) or _rushed(pattern)),
        HoldReason.BATCHED_IN_ORDER: long_enough and _in_order_in_batches(pattern),
        HoldReason.STEADY_ARRIVALS: is_steady(pattern),
    }
    return tuple(reason for reason, does in applies.items() if does)


def _came_in_bursts(pattern: ClickPattern) -> bool:
    """More came at once than an outage explains, or only long pauses make the pace a person's."""
    clicks = len(pattern.revealing_clicks)
    backlog = min(LARGEST_BACKLOG, MOST_IN_ONE_BACKLOG * clicks)
    return largest_burst(
        pattern, BRISK_CLICKS_A_SECOND
    ) > backlog or clicks * 1000 > BRISK_CLICKS_A_SECOND * active_ms(pattern, LONGEST_OUTAGE_MS)


def _rushed(pattern: ClickPattern) -> bool:
    """Between its pauses, however many, the game went faster than a hand."""
    gaps = short_gaps(pattern, PAUSE_MS)
    return len(gaps) >= RHYTHM_FROM_GAPS and sum(gaps) < LEAST_MEAN_GAP_MS * len(gaps)


def _in_order_in_batches(pattern: ClickPattern) -> bool:
    """Batches hide the rhythm, which is all that tells a program's route from a keyboard's."""
    steps = steps_at_once(pattern)
    return len(steps) > BATCHED_FROM_SHARE * len(pattern.revealing_clicks) and (
        share_in_order(steps) > MOST_BATCHED_IN_ORDER
        or share_of_leaps(steps) > MOST_BATCHED_LEAPS
        or share_of_leaps(steps, NEARBY_CELLS) > MOST_BATCHED_NOT_NEARBY
    )
