"""Each simulated day's bill against the daily limit, with the real guard and late metrics."""

from __future__ import annotations

from collections.abc import Iterator

from benchmarks.report import Line
from benchmarks.spending.days import DAYS
from infra.settings import DEFAULT_DAILY_LIMIT

SEEDS = range(3)
TARGET = 50


def run() -> Iterator[Line]:
    for name, day in DAYS.items():
        sites = [day(seed) for seed in SEEDS]
        bill = max(max(site.bills.values()) for site in sites)
        closed = "closed" if any(site.closed_minutes for site in sites) else "stayed open"
        result = f"{bill / DEFAULT_DAILY_LIMIT:.2f}x, {closed}"
        limit = f"${DEFAULT_DAILY_LIMIT}"
        yield Line(name, f"${bill:.2f}", limit, result, f"${TARGET}", bill <= TARGET)
