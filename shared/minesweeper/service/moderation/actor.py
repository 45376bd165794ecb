"""Who makes a ruling, with their note and options."""

from __future__ import annotations

from typing import NamedTuple

MAX_NOTE_LENGTH = 500


class Actor(NamedTuple):
    moderator_id: str = ""
    operator: str = ""
    """Without a moderator: what the log calls the operator."""
    note: str = ""
    idempotency_key: str = ""
    overrule: bool = True
    """Whether it may replace an earlier ruling on the same win, duel or rating."""
    request: str = ""
    """All that was asked for with `idempotency_key`."""


OPERATOR = Actor(operator="operator")


def clean_note(note: str) -> str:
    """Raises ValueError with what is wrong."""
    note = note.strip()
    if len(note) > MAX_NOTE_LENGTH:
        raise ValueError(f"must be at most {MAX_NOTE_LENGTH} characters")
    # JSON can spell half of a surrogate pair, which cannot be stored.
    return note.encode(errors="replace").decode()
