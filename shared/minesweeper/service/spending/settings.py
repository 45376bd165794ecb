"""What the guard is told of its stage."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.storage.spending.stages import Stage

GUARD_VARIABLE = "GUARD"
GUARD_OUTPUT = "GuardFunction"
SIGN_UPS_VARIABLE = "DAILY_SIGN_UPS"


class GuardSettings(NamedTuple):
    stage: str
    daily_limit: int
    http: Stage
    socket: Stage
    tables: Sequence[tuple[str, str | None]]
    """The deployed name of each, and its index."""
    functions: Sequence[str]
    """Those that no gateway calls."""
    ledger: str
    topic: str

    def to_json(self) -> str:
        # Compact, as a function's whole environment may hold 4 KB.
        return json.dumps(self._asdict(), separators=(",", ":"))

    @staticmethod
    def from_environment(environment: Mapping[str, str]) -> GuardSettings:
        given = json.loads(environment[GUARD_VARIABLE])
        return GuardSettings(**given | {name: Stage(*given[name]) for name in ("http", "socket")})
