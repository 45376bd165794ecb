"""Players' names."""

from __future__ import annotations

import secrets
import unicodedata

MAX_NAME_LENGTH = 24
"""In characters as a reader counts them: a flag, or a letter with its marks, is one."""
# The longest emoji takes 35 bytes.
MAX_NAME_BYTES = 35 * MAX_NAME_LENGTH
# A taller stack of marks would only cover the lines around it.
_MAX_CODE_POINTS_IN_CHARACTER = 24

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Controls, lone surrogates and line breaks. Joiners stay: emoji and Persian need them.
_REFUSED_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# The last few are letters and symbols whose glyph is blank.
_VISIBLE = (
    r"[^\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\p{Cf}\p{Me}\p{Mn}\p{Zs}"
    r"\u2800\ufffc\U00013441\U00013442\U0001d159]"
)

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
    # Imported here, as most requests that load this module bring no name.
    import regex

    name = name.strip()
    wrong_length = ValueError(f"must be 1 to {MAX_NAME_LENGTH} characters")
    # Normalising is slow on long runs of marks.
    if len(name) > MAX_NAME_BYTES:
        raise wrong_length
    name = unicodedata.normalize("NFC", name)
    characters = regex.findall(r"\X", name)
    if not 1 <= len(characters) <= MAX_NAME_LENGTH:
        raise wrong_length
    for character in name:
        category = unicodedata.category(character)
        if category in _REFUSED_CATEGORIES or character in _DIRECTION_OVERRIDES:
            raise ValueError(
                f"must not hold control or direction-override characters (U+{ord(character):04X})"
            )
    if len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"must take at most {MAX_NAME_BYTES} bytes as UTF-8")
    if max(map(len, characters)) > _MAX_CODE_POINTS_IN_CHARACTER:
        raise ValueError("must not pile so many marks on one character")
    if not regex.search(_VISIBLE, name):
        raise ValueError("must hold at least one visible character")
    return name


def generated_name() -> str:
    return f"{secrets.choice(_MANNERS)} {secrets.choice(_ANIMALS)} {secrets.randbelow(900) + 100}"
