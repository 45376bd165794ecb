"""What the commands that read files of replays share."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from minesweeper_app.terminal_text import escape_for_terminal
from minesweeper_app.text_files import name_of, read_bytes

if TYPE_CHECKING:
    from minesweeper_app.replays.replay_file import ReplayEntry

LARGEST_FILE_MIB = 256
OK, NOT_OK, UNREADABLE = 0, 1, 2

ReplayFiles = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="Replays, a match's replays, an export, or AVF, EVF, MVF or RMV recordings; "
        "- is standard input.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON a game.")]


class Found(NamedTuple):
    entry: ReplayEntry
    file: str
    """Its name, fit to print."""
    label: str


def replays_in(files: list[str]) -> Iterator[Found | None]:
    """Each replay of the files, or None for one that is unreadable, after saying why."""
    empty = True
    for file in files:
        for found in _replays_of(file, name_each=len(files) > 1):
            empty = False
            yield found
    if empty:
        names = escape_for_terminal(", ".join(map(name_of, files)), 400)
        say(f"{names}: no replay was found, as no game there has ended", err=True)
        yield None


def _replays_of(file: str, *, name_each: bool) -> Iterator[Found | None]:
    from minesweeper_app.replays.replay_file import ReplayEntry, read_replays

    name = escape_for_terminal(name_of(file))
    try:
        data = read_bytes(file, LARGEST_FILE_MIB)
    except OSError as error:
        say(f"{name}: {error.strerror or error}", err=True)
        yield None
        return
    for entry in read_replays(data):
        if isinstance(entry, ReplayEntry):
            yield Found(entry, name, _label_of(entry) + (f" in {name}" if name_each else ""))
        else:
            say(f"{name}, {entry}", err=True)
            yield None


def _label_of(entry: ReplayEntry) -> str:
    if entry.line is None:
        return "recording"
    label = f"line {entry.line}" if entry.id is None else escape_for_terminal(str(entry.id), 64)
    return f"{label} by {escape_for_terminal(entry.player, 24)}" if entry.player else label


def say(text: str, *, err: bool = False) -> None:
    # A redirected console on Windows cannot hold every name.
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)
