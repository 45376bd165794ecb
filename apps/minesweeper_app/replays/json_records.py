"""JSON objects from a file, however it was saved: one, one a line, or an array of them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
]
# Joining files leaves byte-order marks between records, and Windows' `copy` ends with Ctrl-Z.
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_LONGEST_NUMBER = 1000
# Twice the largest game there can be, however widely indented. Parsing more could exhaust memory.
LONGEST_RECORD = 16_000_000
_WHAT_IS_READ = (
    "this command reads JSON replays as the server gives them, "
    "not desktop programs' recordings (.avf, .rmv, .mvf, .evf)"
)


class Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class Record(NamedTuple):
    line: int
    """Where it starts."""
    value: object


def records(data: bytes) -> Iterator[Record]:
    """Raises Unreadable where the text stops being JSON, after yielding all that came before."""
    if data.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise Unreadable(1, "the file is compressed: unpack it first")
    # Only the first bytes are rated, which are JSON's own: a rare name would rate as a misreading.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, steps=1, chunk_size=12).best()
    if text is None:
        raise Unreadable(1, f"the file is not text: {_WHAT_IS_READ}")
    reader = _Reader(str(text).replace("\r\n", "\n").replace("\r", "\n"))
    while reader.peek():
        if reader.take("["):
            yield from reader.items()
        else:
            yield reader.record()


def _integer(digits: str) -> int | float:
    # Reading a long integer takes quadratic time. As a float it is merely out of range.
    return int(digits) if len(digits) <= _LONGEST_NUMBER else float(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            # Programs differ on which one counts, so a forger could show each a different game.
            if fields[name] != value:
                raise ValueError(f"the field {name[:40]!a} is given twice, with different values")
    return fields


class _Reader:
    def __init__(self, text: str) -> None:
        self._decoder = json.JSONDecoder(parse_int=_integer, object_pairs_hook=_object)
        self._text = text
        self._at = 0
        self._line = 1
        self._has_read = False
        # The decoder cannot be told where to stop, so it is shown a part of the text at a time.
        self._window, self._window_at = text[:LONGEST_RECORD], 0

    def _move_to(self, index: int) -> None:
        self._line += self._text.count("\n", self._at, index)
        self._at = index

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        if blank := _BLANK.match(self._text, self._at):
            self._move_to(blank.end())
        return self._text[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def items(self) -> Iterator[Record]:
        while not self.take("]"):
            record = self.record()
            goes_on = self.take(",") or self.peek() == "]"
            # A binary file may begin like an array of numbers.
            if goes_on or isinstance(record.value, dict):
                yield record
            if not goes_on:
                raise self._not_json("expecting ',' or ']'")

    def record(self) -> Record:
        self.peek()
        line = self._line
        try:
            value, end = self._decode()
        except json.JSONDecodeError as error:
            self._move_to(self._window_at + error.pos)
            raise self._not_json(error.msg.removesuffix(" at"), line) from None
        except RecursionError:
            raise Unreadable(line, "the JSON is nested too deeply") from None
        except ValueError as error:
            raise Unreadable(line, str(error)) from None
        self._move_to(self._window_at + end)
        self._has_read |= isinstance(value, dict)
        return Record(line, value)

    def _decode(self) -> tuple[object, int]:
        try:
            return self._decoder.raw_decode(self._window, self._at - self._window_at)
        except json.JSONDecodeError as error:
            if self._window_at + LONGEST_RECORD >= len(self._text):
                raise
            if self._window_at == self._at:
                cut_off = error.pos > LONGEST_RECORD - 10 or error.msg.startswith("Unterminated")
                if not cut_off:
                    raise
                raise ValueError(f"a replay may hold {LONGEST_RECORD:,} characters") from None
        self._window, self._window_at = self._text[self._at : self._at + LONGEST_RECORD], self._at
        return self._decode()

    def _not_json(self, problem: str, began: int | None = None) -> Unreadable:
        line, column = self._line, self._at - self._text.rfind("\n", 0, self._at)
        if not self.peek():
            return Unreadable(began or line, "the file ends before this JSON does: is it cut off?")
        cause = f"not JSON: {problem[0].lower()}{problem[1:]} at column {column}"
        if began not in (None, line):
            cause += f", in the record that starts on line {began}"
        return Unreadable(line, cause if self._has_read else f"{cause}; {_WHAT_IS_READ}")
