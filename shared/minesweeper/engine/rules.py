"""What can be played: difficulties, modes and their limits."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

MIN_SIDE = 2
MAX_SIDE = 100
MAX_SEED_LENGTH = 64

NO_GUESS_MIN_SIDE = 5
NO_GUESS_MAX_CELLS = 2500
NO_GUESS_MAX_PERCENT = 24


class Difficulty(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"
    CUSTOM = "custom"


class Mode(StrEnum):
    CLASSIC = "classic"
    NO_GUESS = "no_guess"


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int


PRESETS = {
    Difficulty.BEGINNER: Size(9, 9, 10),
    Difficulty.INTERMEDIATE: Size(16, 16, 40),
    Difficulty.EXPERT: Size(16, 30, 99),
}

# A board with a preset's size is dealt again below this 3BV, so no win is too easy to count.
BBBV_FLOORS = {
    PRESETS[Difficulty.BEGINNER]: 5,
    PRESETS[Difficulty.INTERMEDIATE]: 30,
    PRESETS[Difficulty.EXPERT]: 100,
}


class InvalidSetup(ValueError):
    """A game that cannot be played; `field` names the setting to change."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field} {message}")
        self.field = field
        self.message = message


def check_size(size: Size, mode: Mode = Mode.CLASSIC) -> None:
    if Mode(mode) is Mode.NO_GUESS:
        _check_no_guess(size)
        return
    rows, cols, mines = size
    _check_sides(size, MIN_SIDE)
    if not 1 <= mines < rows * cols:
        raise InvalidSetup("mines", f"must be from 1 to {rows * cols - 1} on this board")


def check_seed(seed: str) -> None:
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise InvalidSetup("seed", f"must have from 1 to {MAX_SEED_LENGTH} characters")
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise InvalidSetup("seed", "must be valid Unicode") from None


def _check_sides(size: Size, least: int, where: str = "") -> None:
    for field, side in (("rows", size.rows), ("cols", size.cols)):
        if not least <= side <= MAX_SIDE:
            raise InvalidSetup(field, f"must be from {least} to {MAX_SIDE}{where}")


def _check_no_guess(size: Size) -> None:
    rows, cols, mines = size
    _check_sides(size, NO_GUESS_MIN_SIDE, " in no_guess")
    if rows * cols > NO_GUESS_MAX_CELLS:
        raise InvalidSetup(
            "mode", f"no_guess takes at most {NO_GUESS_MAX_CELLS} cells, not {rows * cols}"
        )
    most = rows * cols * NO_GUESS_MAX_PERCENT // 100
    if not 1 <= mines <= most:
        raise InvalidSetup(
            "mines", f"must be from 1 to {most} ({NO_GUESS_MAX_PERCENT}% of the cells) in no_guess"
        )


def move_limit(size: Size) -> int:
    """How many moves a game may hold, which bounds its stored size."""
    return max(5000, 3 * size.rows * size.cols)
