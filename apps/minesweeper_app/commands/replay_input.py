"""What the commands that read a file of replays share."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper_app.replays.replay_file import ReplayEntry

LARGEST_FILE_MIB = 256
OK, NOT_OK, UNREADABLE = 0, 1, 2

ReplayFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A replay, or many; - is standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON a game.")]


def entries(file: str) -> Iterator[ReplayEntry | None]:
    """Each replay of the file, or None for one that is unreadable, after saying why."""
    from minesweeper_app.replays.replay_file import ReplayEntry, read_replays

    name = escape_for_terminal("standard input" if file == "-" else file)
    try:
        data = _read(file)
    except OSError as error:
        say(f"{name}: {error.strerror or error}", err=True)
        raise typer.Exit(UNREADABLE) from None
    for entry in read_replays(data):
        if isinstance(entry, ReplayEntry):
            yield entry
        else:
            say(f"{name}, {entry}", err=True)
            yield None


def label_of(entry: ReplayEntry) -> str:
    label = f"line {entry.line}" if entry.id is None else escape_for_terminal(str(entry.id), 64)
    return f"{label} by {escape_for_terminal(entry.player, 24)}" if entry.player else label


def say(text: str, *, err: bool = False) -> None:
    # A redirected console on Windows cannot hold every name.
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def _read(file: str) -> bytes:
    limit = LARGEST_FILE_MIB << 20
    if file == "-":
        data = sys.stdin.buffer.read(limit + 1)
    else:
        with Path(file).open("rb") as stream:
            data = stream.read(limit + 1)
    if len(data) > limit:
        raise OSError(f"larger than {LARGEST_FILE_MIB} MiB: split it")
    return data
