"""Showing text that someone else wrote."""

import unicodedata

# Some scripts and emoji are spelled with these two.
_JOINERS = "\u200c\u200d"


def escape_for_terminal(text: str, longest: int = 200) -> str:
    """`text` on one line, with all that could command a terminal or reorder it spelled out."""
    shown = "".join(
        char
        if char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"
        else ascii(char)[1:-1]
        for char in text[:longest]
    )
    return shown + "..." if len(text) > longest else shown
