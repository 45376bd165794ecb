"""JSON objects from a text, one at a time: one, one a line, an array, or nested in a reply."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from minesweeper_app.text_files import Unreadable

# Joining files leaves byte-order marks between records, and Windows' `copy` ends with Ctrl-Z.
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_LONGEST_NUMBER = 1000
# Twice the largest game there can be, however widely indented. Parsing more could exhaust memory.
LONGEST_RECORD = 16_000_000
WHAT_IS_READ = (
    "this command reads JSON replays as the server gives them, "
    "and desktop programs' recordings (.avf, .rmv, .mvf, .evf)"
)


class Record(NamedTuple):
    line: int
    """Where it starts."""
    value: object
    """Of an object, only the fields that were asked for."""
    under: str | None
    """The field that holds it, or holds its array. None at the top."""
    odd_name: bool = False
    """The name of one of its fields is not ASCII, as after a damaged byte."""


def records(text: str, fields: Collection[str]) -> Iterator[Record]:
    """Each value at the top, and each object outside `fields` at any depth, as it ends.

    Raises Unreadable where the text stops being JSON, after yielding all that came before.
    """
    reader = _Reader(text, fields)
    try:
        while reader.peek():
            yield from reader.items(None) if reader.peek() == "[" else reader.value(None)
    except RecursionError:
        raise Unreadable(reader.line, "the JSON is nested too deeply") from None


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
    def __init__(self, text: str, fields: Collection[str]) -> None:
        self.line = 1
        self._decoder = json.JSONDecoder(parse_int=_integer, object_pairs_hook=_object)
        self._text = text
        self._fields = fields
        self._at = 0
        self._has_read = False
        # The line on which the innermost open object starts.
        self._began: int | None = None
        # The decoder cannot be told where to stop, so it is shown a part of the text at a time.
        self._window, self._window_at = text[:LONGEST_RECORD], 0

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        if blank := _BLANK.match(self._text, self._at):
            self._move_to(blank.end())
        return self._text[self._at : self._at + 1]

    def value(self, under: str | None) -> Iterator[Record]:
        first = self.peek()
        if first == "{":
            yield from self._members(under)
        elif first == "[" and under is not None:
            yield from self.items(under)
        else:
            record = Record(self.line, self._whole_value(), under)
            # A binary file may begin like a number, or an array of them.
            if under is None and (self._has_read or self.peek() in ("", ",", "]", "{")):
                yield record

    def items(self, under: str | None) -> Iterator[Record]:
        self._expect("[")
        while not self._take("]"):
            yield from self.value(under)
            if self.peek() != "]":
                self._expect(",")

    def _members(self, under: str | None) -> Iterator[Record]:
        line, outer, self._began = self.line, self._began, self.line
        pairs: list[tuple[str, Any]] = []
        size, odd_name = 0, False
        self._expect("{")
        while not self._take("}"):
            if self.peek() != '"':
                raise self._not_json("expecting a name in double quotes")
            start, name = self._at, str(self._whole_value())
            self._expect(":")
            self._has_read = True
            odd_name |= not name.isascii()
            if name in self._fields:
                pairs.append((name, self._whole_value()))
                if (size := size + self._at - start) > LONGEST_RECORD:
                    raise self._too_long()
            else:
                yield from self.value(name)
            if self.peek() != "}":
                self._expect(",")
        self._began = outer
        try:
            fields = _object(pairs)
        except ValueError as error:
            raise Unreadable(line, str(error)) from None
        yield Record(line, fields, under, odd_name)

    def _move_to(self, index: int) -> None:
        self.line += self._text.count("\n", self._at, index)
        self._at = index

    def _take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            raise self._not_json(f"expecting '{mark}'")

    def _whole_value(self) -> object:
        self.peek()
        try:
            value, end = self._decode()
        except json.JSONDecodeError as error:
            unended = error.msg.startswith("Unterminated")
            self._move_to(len(self._text) if unended else self._window_at + error.pos)
            raise self._not_json(error.msg.removesuffix(" at")) from None
        except ValueError as error:
            raise Unreadable(self._began or self.line, str(error)) from None
        self._move_to(self._window_at + end)
        return value

    def _decode(self) -> tuple[object, int]:
        text_goes_on = self._window_at + LONGEST_RECORD < len(self._text)
        edge = LONGEST_RECORD - 10
        try:
            value, end = self._decoder.raw_decode(self._window, self._at - self._window_at)
            # The window may end in the middle of a number.
            if end <= edge or not text_goes_on:
                return value, end
        except json.JSONDecodeError as error:
            if not (text_goes_on and (error.pos > edge or error.msg.startswith("Unterminated"))):
                raise
        if self._window_at == self._at:
            raise self._too_long()
        self._window, self._window_at = self._text[self._at : self._at + LONGEST_RECORD], self._at
        return self._decode()

    def _too_long(self) -> Unreadable:
        cause = f"a replay may hold {LONGEST_RECORD:,} characters"
        return Unreadable(self._began or self.line, cause)

    def _not_json(self, problem: str) -> Unreadable:
        line, column = self.line, self._at - self._text.rfind("\n", 0, self._at)
        if not self.peek():
            cause = "the file ends before this JSON does: is it cut off?"
            return Unreadable(self._began or line, cause)
        cause = f"not JSON: {problem[0].lower()}{problem[1:]} at column {column}"
        if self._began not in (None, line):
            cause += f", in the record that starts on line {self._began}"
        return Unreadable(line, cause if self._has_read else f"{cause}; {WHAT_IS_READ}")
