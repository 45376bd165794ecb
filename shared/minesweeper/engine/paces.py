"""The computer's paces. They are apart from its play, so that naming one loads no solver."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Pace(StrEnum):
    NEWCOMER = "newcomer"
    CASUAL = "casual"
    SKILLED = "skilled"
    EXPERT = "expert"


class Habits(NamedTuple):
    click_ms: int
    """For a click on the next cell. A longer way adds to it, as in Fitts's law."""
    one_number_ms: int
    """To see what one number shows."""
    two_numbers_ms: int
    """To see what a pair of numbers shows."""
    chords: bool


HABITS = {
    Pace.NEWCOMER: Habits(1000, 2400, 12_000, chords=False),
    Pace.CASUAL: Habits(400, 650, 3500, chords=False),
    Pace.SKILLED: Habits(230, 230, 1300, chords=True),
    Pace.EXPERT: Habits(110, 60, 350, chords=True),
}
