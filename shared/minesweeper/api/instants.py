"""Instants as RFC 3339, in UTC with milliseconds."""

from __future__ import annotations

import calendar
import time
from datetime import date


def instant(epoch_ms: int) -> str:
    seconds, ms = divmod(epoch_ms, 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{ms:03d}Z"


def instant_or_null(epoch_ms: int | None) -> str | None:
    return None if epoch_ms is None else instant(epoch_ms)


def date_of(day: int) -> str:
    """`day` counts from the Unix epoch."""
    return time.strftime("%Y-%m-%d", time.gmtime(day * 86400))


def start_of(day: date) -> int:
    return calendar.timegm(day.timetuple()) * 1000
