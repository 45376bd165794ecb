"""Players' names."""

from __future__ import annotations

import secrets
import unicodedata

MAX_NAME_LENGTH = 24

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Controls, lone surrogates and line breaks. Joiners stay: emoji and Persian need them.
_REFUSED_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_UNSEEN_CATEGORIES = frozenset({"Cf", "Me", "Mn", "Zs"})
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")

_MANNERS = (
    "Bold",
    "Brisk",
    "Calm",
    "Clever",
    "Keen",
    "Lucky",
    "Nimble",
    "Quiet",
    "Steady",
    "Swift",
)
_ANIMALS = ("Badger", "Falcon", "Ferret", "Fox", "Gecko", "Heron", "Lynx", "Mole", "Otter", "Wren")


def clean_name(name: str) -> str:
    """Raises ValueError with what is wrong."""
    name = name.strip()
    # Normalising is slow on long runs of marks, and no character takes more than four to spell.
    if len(name) <= 4 * MAX_NAME_LENGTH:
        name = unicodedata.normalize("NFC", name)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(f"must be 1 to {MAX_NAME_LENGTH} characters")
    for character in name:
        category = unicodedata.category(character)
        if category in _REFUSED_CATEGORIES or character in _DIRECTION_OVERRIDES:
            raise ValueError(
                f"must not hold control or direction-override characters (U+{ord(character):04X})"
            )
    if all(unicodedata.category(c) in _UNSEEN_CATEGORIES or c in _BLANK_LETTERS for c in name):
        raise ValueError("must hold at least one visible character")
    return name


def generated_name() -> str:
    return f"{secrets.choice(_MANNERS)} {secrets.choice(_ANIMALS)} {secrets.randbelow(900) + 100}"
