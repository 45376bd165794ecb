"""Reading a list of names as people type it, or save it from a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper_app.text_files import REPLACEMENT, Unreadable, decode

_HEADER = re.compile(
    r"((refused|banned|blocked|reserved|forbidden|bad|player|user)[ _-]?)*"
    r"((nick)?names?|patterns?|entry|entries|words?|terms?):?",
    re.IGNORECASE,
)
# Excel's `sep=;` is a line to skip too.
_COMMENT_LINE = re.compile(r"\s*(#(?!\d|[A-Z/0]+[?!]([,;\t]|$))|//|sep=.$)")
_COMMENT = re.compile(r"(^|\s)(#(?!\d)|//).*", re.DOTALL)
_IN_QUOTES = re.compile(r"""["'“”„‘’«»](.*)["'“”‘’«»]""")  # noqa: RUF001
_AS_IT_STANDS = "if it is meant as it stands, start it with a backslash"
_AMBIGUOUS = [
    (re.compile(pattern), cause)
    for pattern, cause in [
        (r"(^|\s)#\d", "has a # that may start a comment: put a space after it"),
        (r"^([-•]|\d+[.)])\s|^\*\s[^*]*$", "starts with a bullet or a number: remove that"),
        (r"^[\[{]$|^\[\"|^```", "looks like JSON or Markdown: write one name a line"),
        (
            r"\S\s\s+\S|\s[-\u2013\u2014/|=]+\s|\w:\s|\s\([^(]*\)$",
            "may be a name and a note: put a # before the note",
        ),
        (r"\"", "has a stray quote: remove it"),
    ]
]
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[?!]")


class Entry(NamedTuple):
    line: int
    text: str


class NameList(NamedTuple):
    entries: list[Entry]
    header: Entry | None


class _Row(NamedTuple):
    line: int
    cells: list[str]
    after_blank: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_names(data: bytes, encoding: str | None = None) -> NameList:
    """Raises Unreadable for the first line whose meaning is not certain."""
    decoded = decode(data, encoding)
    if decoded is None:
        raise Unreadable(1, "the file is not text: save it as CSV or plain text, in UTF-8")
    rows = list(_rows(decoded.text))
    header = rows[0] if rows and any(map(_HEADER.fullmatch, rows[0].cells)) else None
    column = _column_of_names(header) if header else None
    # Joined files repeat their header.
    body = [row for row in rows if not header or row.cells != header.cells]
    if header and len(header.filled) > 1 and not body:
        raise _several(header)
    entries = []
    for row in body:
        if not header and row.after_blank and row in rows[1:4] and _HEADER.fullmatch(row.filled[0]):
            raise Unreadable(row.line, "this looks like a header: start the lines above it with #")
        cell = _cell_under(header, column, row) if header and column is not None else _only(row)
        _check_letters(row.line, cell, decoded.guessed)
        entries.append(Entry(row.line, _name_in(row.line, cell)))
    return NameList(entries, Entry(header.line, ", ".join(header.filled)) if header else None)


def as_line(pattern: str) -> str:
    """The line that is read as this pattern."""
    doubtful = [_COMMENT_LINE, _COMMENT, _IN_QUOTES, *(found for found, _ in _AMBIGUOUS)]
    needs_escape = _HEADER.fullmatch(pattern) or any(it.search(pattern) for it in doubtful)
    return f"\\{pattern}" if needs_escape or pattern.startswith("\\") else pattern


def _rows(text: str) -> Iterator[_Row]:
    """Those that hold anything, without their comments."""
    # Joining files leaves byte-order marks, and Windows' `copy` ends with Ctrl-Z.
    lines = re.sub("[\ufeff\x1a]", "", text).split("\n")
    lines = ["" if _COMMENT_LINE.match(line) else line for line in lines]
    bare = (_COMMENT.sub("", re.sub(r'"[^"]*"', "x", line)).strip(" ") for line in lines)
    delimiter = next((found[0] for line in bare if (found := re.search("[,;\t]", line))), ",")
    # To the CSV reader, a comment after a closing quote would be a fault.
    ended = (re.sub(r'^(\s*"[^"]*")\s+(#.*)?$', r"\1", line) + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, after_blank = 1, False
    try:
        for cells in reader:
            row = _Row(line, _without_comment(cells), after_blank)
            if row.filled:
                yield row
            line, after_blank = reader.line_num + 1, not row.filled
    except csv.Error as error:
        cause = "it is too long" if "limit" in str(error) else "its quotes do not pair up"
        raise Unreadable(line, cause) from None


def _without_comment(cells: list[str]) -> list[str]:
    kept: list[str] = []
    for cell in map(str.strip, cells):
        literal = cell.startswith("\\") or _SPREADSHEET_ERROR.fullmatch(cell)
        if not literal and (comment := _COMMENT.search(cell)):
            return [*kept, cell[: comment.start()].strip()]
        kept.append(cell)
    return kept


def _column_of_names(header: _Row) -> int:
    first, *others = [at for at, cell in enumerate(header.cells) if _HEADER.fullmatch(cell)]
    if others:
        raise Unreadable(header.line, "more than one column is headed as the names: keep one")
    return first


def _cell_under(header: _Row, column: int, row: _Row) -> str:
    if any(row.cells[len(header.cells) :]):
        raise Unreadable(row.line, f"it has more values than the header on line {header.line}")
    if not any(row.cells[column : column + 1]):
        raise Unreadable(row.line, f"it has nothing under {header.cells[column]!r}")
    return row.cells[column]


def _only(row: _Row) -> str:
    if len(row.filled) > 1:
        raise _several(row)
    return row.filled[0]


def _several(row: _Row) -> Unreadable:
    return Unreadable(
        row.line,
        f"it holds {len(row.filled)} values, {', '.join(row.filled)[:64]!r}. Write one name a "
        "line, or make the first line a header that calls one column 'name'",
    )


def _check_letters(line: int, cell: str, guessed_encoding: bool) -> None:
    if REPLACEMENT in cell:
        raise Unreadable(line, f"{cell[:64]!r} has a damaged letter: save the list as UTF-8")
    if guessed_encoding and not cell.isascii():
        raise Unreadable(
            line,
            f"the file is not UTF-8 or UTF-16, so {cell[:64]!r} is only a guess. If that is right, "
            "add --encoding cp1252; if not, name its code page, or save it as UTF-8",
        )


def _name_in(line: int, cell: str) -> str:
    if cell.startswith("\\"):
        return cell[1:]
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Unreadable(line, f"{cell!r} is a spreadsheet's error, where it expected a formula")
    if quoted := _IN_QUOTES.fullmatch(cell):
        cell = quoted[1].strip()
    for pattern, cause in _AMBIGUOUS:
        if pattern.search(cell):
            raise Unreadable(line, f"{cell[:64]!r} {cause}, or {_AS_IT_STANDS}")
    return cell
