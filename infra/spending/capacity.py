"""What the tables and the user pool may take. It bounds the minutes before the guard notices."""

from __future__ import annotations

from infra.settings import TABLE_QUOTA, StackSettings

# For each dollar of the daily limit.
_READ_UNITS = 160
_WRITE_UNITS = 40
_SIGN_UPS = 4
# Enough to write the largest item.
_FEWEST_UNITS = 400


def read_units(settings: StackSettings) -> int:
    """A second, on each table and each index."""
    return settings.table_read_units or _units(_READ_UNITS, settings)


def write_units(settings: StackSettings) -> int:
    return settings.table_write_units or _units(_WRITE_UNITS, settings)


def sign_ups(settings: StackSettings) -> int:
    given = settings.daily_sign_ups
    return _SIGN_UPS * settings.daily_limit if given is None else given


def _units(per_dollar: int, settings: StackSettings) -> int:
    return min(TABLE_QUOTA, max(_FEWEST_UNITS, per_dollar * settings.daily_limit))
