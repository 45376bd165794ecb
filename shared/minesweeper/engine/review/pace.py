"""Measures of how fast a game's cells were opened. Idle clicks, as padding, never count."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from minesweeper.engine.review.click_pattern import ClickPattern, Pair

# No hand opens two cells so close together, even by a clock that is a tick out.
_AT_ONCE_MS = 40


def lead(pattern: ClickPattern, clicks_a_second: int) -> float:
    """By how many clicks the game was ever ahead of this pace, kept from its start."""
    return max(_leads(pattern, clicks_a_second), default=0) / 1000


def largest_burst(pattern: ClickPattern, clicks_a_second: int) -> float:
    """By how many clicks any stretch of the game outran this pace."""
    leads = _leads(pattern, clicks_a_second)
    largest, lowest = 0, max(leads, default=0)
    for ahead in leads:
        lowest = min(lowest, ahead)
        largest = max(largest, ahead - lowest)
    return 1 + largest / 1000


def active_ms(pattern: ClickPattern, longest_gap_ms: int) -> int:
    """The game's time without its longer pauses."""
    return sum(gap for a, b in pattern.route() if (gap := b.ms - a.ms) <= longest_gap_ms)


def short_gaps(pattern: ClickPattern, longest_gap_ms: int) -> list[int]:
    """Between the moves that changed something. Flags count: they are much of a chording game.

    The largest batch is left out, since it may be the backlog of an outage.
    """
    times = [move.ms for move in pattern.moves if not move.idle]
    backlog = max(Counter(times).values(), default=1) - 1
    return sorted(b - a for a, b in pairwise(times) if b - a <= longest_gap_ms)[backlog:]


def steps_at_once(pattern: ClickPattern) -> list[Pair]:
    return [(a, b) for a, b in pattern.route() if b.ms - a.ms <= _AT_ONCE_MS]


def _leads(pattern: ClickPattern, clicks_a_second: int) -> list[int]:
    """In thousandths of a click, since `t_ms` can be too large for a float."""
    return [
        count * 1000 - clicks_a_second * click.ms
        for count, click in enumerate(pattern.revealing_clicks, start=1)
    ]
