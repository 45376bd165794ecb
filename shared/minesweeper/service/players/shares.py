"""Each caller's share of the computing time that costly routes take."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.callers import Caller
from minesweeper.service.errors import RateLimited
from minesweeper.service.ids import fingerprint
from minesweeper.storage.players import shares

# More than a preset's analysis, hint or replay takes, so ordinary play is never counted.
FREE_MS = 50
# A millisecond of CPU is earned back in so many: a fifth of a core, and half of one.
CALLER_COST, NETWORK_COST = 5, 2
# So a caller may use 5 s at once, and a network 12.5 s.
MAX_DEBT_MS = 25_000


def check(backend: Backend, caller: Caller) -> None:
    wait_ms = shares.longest_debt(backend.db, _names(caller), backend.clock()) - MAX_DEBT_MS
    if wait_ms > 0:
        raise RateLimited(
            "Your large analyses, hints, replays, imports or exports, or those from your address, "
            "have used up their share of the server for now.",
            wait_ms,
        )


def charge(backend: Backend, caller: Caller, cpu_ms: int) -> None:
    if cpu_ms <= FREE_MS:
        return
    now, (own, network) = backend.clock(), _names(caller)
    # What one caller overdraws is theirs alone to earn back, or it would shut out their neighbours.
    if shares.add_debt(backend.db, own, cpu_ms * CALLER_COST, now) <= MAX_DEBT_MS:
        shares.add_debt(backend.db, network, cpu_ms * NETWORK_COST, now)


def _names(caller: Caller) -> tuple[str, str]:
    return fingerprint(f"caller {caller.id}"), fingerprint(f"network {caller.network}")
