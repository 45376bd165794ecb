"""The plain forms in which names are compared."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

# Accents, variation selectors, and the letters and marks that show as nothing.
_IGNORED = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f"
    "\U000e0100-\U000e01ef\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800]"
)


def unaccented(text: str) -> str:
    """Without accents and invisible characters, and with ligatures and styled letters undone."""
    decomposed = _IGNORED.sub("", unicodedata.normalize("NFKD", text))
    return "".join(char for char in decomposed if unicodedata.category(char) != "Cf")


def caseless(text: str) -> str:
    return unaccented(unicodedata.normalize("NFKD", text).casefold())


def basic_latin(text: str) -> str:
    """Caseless text with the Latin letters that do not decompose (ł, ø, æ, ᴅ) spelled in a to z."""
    return text if text.isascii() else "".join(map(_basic_latin, text))


def plain(text: str) -> str:
    """Other scripts, spaces and symbols stay."""
    return text.lower() if text.isascii() else basic_latin(caseless(text))


def is_latin(char: str) -> bool:
    return unicodedata.name(char, "").startswith("LATIN ")


@lru_cache(maxsize=4096)
def _basic_latin(char: str) -> str:
    if char.isascii() or not is_latin(char):
        return char
    # Imported here, as most names never need it.
    import disarm

    spelled = disarm.normalize_confusables(disarm.transliterate(char, errors="preserve")).lower()
    return spelled if spelled.isalpha() else char
