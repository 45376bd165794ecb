"""Matching names against patterns, in which `*` stands for anything.

A pattern without a star is a whole name, however that is spaced and decorated. Between stars, text
is found inside one word, or as whole words; a space beside a star is the end of a word. A pattern's
symbols must be in the name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import regex

from minesweeper.storage.players.folding import is_latin, plain, unaccented

_LETTERS = r"\p{L}\p{M}\p{N}"
_WORD = regex.compile(f"[{_LETTERS}]+")
_GAP = f"[^{_LETTERS}]"
_START, _END = f"(?<![{_LETTERS}])", f"(?![{_LETTERS}])"
# Punctuation that only joins words, as in "the_admin" or "O'Brien".
_JOINER = regex.compile(rf"(?<=[{_LETTERS}])[ \p{{Pd}}\p{{Pc}}.'\u2019]+(?=[{_LETTERS}])")
_NOT_COMPARED = regex.compile(rf"[^{_LETTERS}*\n]")
# Unicode's look-alikes within ASCII, but only where a real name would not have them.
_ASCII_LOOK_ALIKE = re.compile(r"(?<!\d)[01]+(?=[A-Za-z])|(?<=[a-z])I|(?<=[A-Z]{2})l(?![a-z])")
_ASCII_LETTERS = str.maketrans("01Il", "olli")


def pattern_of(entry: str) -> str:
    """The form in which an entry is stored."""
    pattern = re.sub(r"\*( ?\*)+", "*", " ".join(plain(entry).split()))
    return pattern if "*" in pattern else _JOINER.sub("", pattern).replace(" ", "")


class Patterns:
    """A list that is ready to try names against."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        self._as_written = _Forms("\n".join(patterns))
        self._as_latin: _Forms | None = None

    def matching(self, name: str) -> list[str]:
        as_typed = plain(name)
        # Undoing its style would join "TM" to the word before.
        name = unaccented(name.replace("™", " "))
        undisguised = _ASCII_LOOK_ALIKE.sub(lambda it: it[0].translate(_ASCII_LETTERS), name)
        spellings = {as_typed, plain(name), plain(undisguised)}
        found = {index for it in spellings for index in self._as_written.matching(it)}
        if not name.isascii():
            # Capitals and small letters have different look-alikes.
            for cased in (undisguised, plain(undisguised)):
                found.update(self._matching_look_alikes(cased))
        return [self._patterns[index] for index in sorted(found)]

    def _matching_look_alikes(self, name: str) -> Iterator[int]:
        # Most Russian or Greek words hold some run of letters that looks like a Latin word. So a
        # word in one script counts only if the whole name looks like the whole pattern.
        yield from self._as_written.matching(_as_latin(name), whole=True)
        name = regex.sub(r"\p{So}", lambda symbol: _as_latin(symbol[0]), name)
        read = plain(_WORD.sub(lambda it: _as_latin(it[0]) if _mixes(it[0]) else it[0], name))
        yield from self._as_written.matching(read)
        if any(map(_mixes, _WORD.findall(name))):
            # A pattern in another script can be disguised with Latin letters too.
            self._as_latin = self._as_latin or _Forms(_as_latin("\n".join(self._patterns)))
            yield from self._as_latin.matching(read)
            yield from self._as_latin.matching(_as_latin(name), whole=True)


class _Forms:
    """Patterns in one spelling, a line each."""

    def __init__(self, lines: str) -> None:
        self._patterns = lines.split("\n") if lines else []
        self._letters = [line.split("*") for line in _NOT_COMPARED.sub("", lines).split("\n")]

    def matching(self, name: str, *, whole: bool = False) -> Iterator[int]:
        letters = _NOT_COMPARED.sub("", name).replace("*", "")
        for index, pattern in enumerate(self._patterns):
            # The cheap test first: compiling thousands of patterns would take a function seconds.
            if all(part in letters for part in self._letters[index]) and (
                pattern.lstrip("* ")[:1] in name
            ):
                wanted = pattern_of(pattern.replace("*", "")) if whole else pattern
                if regex.fullmatch(_expression(wanted), name):
                    yield index


def _mixes(word: str) -> bool:
    """It has both Latin letters and others."""
    return len({is_latin(char) for char in word if char.isalpha()}) > 1


def _as_latin(text: str) -> str:
    """Plain text, with each letter of another script as the Latin one that it looks like."""
    import disarm

    def look_alike(run: regex.Match[str]) -> str:
        return disarm.normalize_confusables(run[0])

    return plain(regex.sub(r"(?V1)[[\p{L}\p{So}]--\p{Script=Latin}]+", look_alike, text))


def _expression(pattern: str) -> str:
    if "*" not in pattern:
        return f"{_GAP}*{_spread(pattern)}{_GAP}*"
    first, *middle, last = pattern.split("*")
    # Atomic groups keep many stars from taking exponential time.
    return "".join(
        [
            f"(?>{_GAP}*?{_part(first)})" if first else "",
            *(f"(?>.*?{_part(part)})" for part in middle),
            f".*{_part(last)}{_GAP}*" if last else ".*",
        ]
    )


def _part(part: str) -> str:
    """The text between stars: as it stands, or as whole words with any spacing."""
    head, *words = part.split()
    as_it_stands = regex.escape(head) + "".join(
        f"{_gap_before(word[0])}++{regex.escape(word)}" for word in words
    )
    joined = _JOINER.sub("", part).replace(" ", "")
    # "Ana L." is a name with an initial, not a word spelled out.
    no_initial = rf"(?<!\p{{L}}\p{{L}}{_GAP}+\p{{L}})"
    either = f"(?:{as_it_stands}|{_START}{_spread(joined)}{_END}{no_initial})"
    return _START * part.startswith(" ") + either + _END * part.endswith(" ")


def _spread(text: str) -> str:
    """The characters in order, with anything but letters and digits between them."""
    rest = (f"{_gap_before(char)}*+{regex.escape(char)}" for char in text[1:])
    return regex.escape(text[:1]) + "".join(rest)


def _gap_before(char: str) -> str:
    return f"[^{_LETTERS}{regex.escape(char, special_only=False)}]"
