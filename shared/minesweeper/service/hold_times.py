"""The operator's setting `hold_under`: the times under which a win waits for a moderator."""

from __future__ import annotations

import re
from typing import NamedTuple

from minesweeper.engine.rules import PRESETS, Difficulty

_SECONDS = r"\d{1,5}(\.\d{1,3})?"
_EXPECTED = (
    "should be off, three times in seconds such as 2,12,45 (Beginner, Intermediate, Expert), "
    "or some by name such as expert=40"
)


class HoldTimes(NamedTuple):
    """In milliseconds. At 0, no win of that difficulty is held, for its time or anything else."""

    beginner: int = 2000
    intermediate: int = 12_000
    expert: int = 45_000

    @staticmethod
    def parse(text: str | None) -> HoldTimes:
        """None is the default. A ValueError's message completes the setting's name."""
        if text is None:
            return DEFAULT_HOLD_UNDER
        text = text.strip().lower()
        if text in ("off", "false", "none", "0"):
            return NO_HOLDS
        parts = re.split(r"[,\s]+", re.sub(r"\s*[=:]\s*", "=", text).strip(", "))
        if len(parts) == len(PRESETS) and not any("=" in part for part in parts):
            parts = [f"{name}={part}" for name, part in zip(PRESETS, parts, strict=True)]
        times = {}
        for name, _, value in (part.partition("=") for part in parts):
            seconds = "0" if value == "off" else value.removesuffix("s")
            known = name in HoldTimes._fields and name not in times
            if not (known and re.fullmatch(_SECONDS, seconds, re.ASCII)):
                raise ValueError(_EXPECTED)
            times[name] = round(float(seconds) * 1000)
        return HoldTimes(**times)

    def of(self, difficulty: Difficulty) -> int:
        return dict(zip(PRESETS, self, strict=True)).get(difficulty, 0)

    def __str__(self) -> str:
        seconds = (f"{ms / 1000:.3f}".rstrip("0").rstrip(".") for ms in self)
        return ",".join(seconds) if any(self) else "off"


DEFAULT_HOLD_UNDER = HoldTimes()
NO_HOLDS = HoldTimes(0, 0, 0)
