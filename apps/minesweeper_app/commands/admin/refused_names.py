"""The list of names that players may not take."""

from __future__ import annotations

from collections import defaultdict
from typing import Annotated

import typer

from minesweeper_app.commands.admin import output
from minesweeper_app.terminal_text import escape_for_terminal

app = typer.Typer(no_args_is_help=True, help="Names that players may not take.")

_LARGEST_FILE_MIB = 1
_NAMES_SHOWN = 10

Entries = Annotated[
    list[str] | None,
    typer.Argument(metavar="ENTRY...", help="Whole names; a * stands for any characters."),
]
File = Annotated[
    str | None,
    typer.Option(help="An entry a line, or a spreadsheet's CSV with a column 'name'; - is stdin."),
]
Encoding = Annotated[
    str | None, typer.Option(help="The file's code page, such as cp1252, if it is not Unicode.")
]


@app.command()
def add(
    context: typer.Context, entries: Entries = None, file: File = None, encoding: Encoding = None
) -> None:
    """Refuse these names and their look-alikes. Who has one keeps it. Try `preview` first."""
    from minesweeper.service.players import refused_names

    given = _given(entries, file, encoding)
    with context.obj.backend() as backend:
        before, after = refused_names.change(backend, add=given)
    typer.echo(f"Added {after - before}. The list holds {after}.")


@app.command()
def remove(
    context: typer.Context, entries: Entries = None, file: File = None, encoding: Encoding = None
) -> None:
    """Allow these names again."""
    from minesweeper.service.players import refused_names

    given = _given(entries, file, encoding)
    with context.obj.backend() as backend:
        before, after = refused_names.change(backend, remove=given)
    typer.echo(f"Removed {before - after}. The list holds {after}.")


@app.command("list")
def show(context: typer.Context) -> None:
    """Print the list, in the form in which names are compared."""
    from minesweeper.service.players import refused_names
    from minesweeper_app.name_lists import as_line

    with context.obj.backend() as backend:
        for pattern in refused_names.listed(backend):
            output.echo(as_line(pattern))


@app.command()
def preview(
    context: typer.Context,
    entries: Entries = None,
    file: File = None,
    encoding: Encoding = None,
    name: Annotated[
        list[str] | None, typer.Option(help="Try this name, not the players'. May be repeated.")
    ] = None,
) -> None:
    """Show which players' names these entries would match, and change nothing.

    With no entries, it tries the stored list.
    """
    from minesweeper.service.players import refused_names
    from minesweeper.service.players.name_patterns import Patterns
    from minesweeper.storage.players import players

    given = _given(entries, file, encoding) if entries or file else None
    matches: defaultdict[str, list[str]] = defaultdict(list)
    with context.obj.backend() as backend:
        listed = refused_names.listed(backend) if given is None else refused_names.patterns(given)
        patterns = Patterns(listed)
        for tried in name or (it.name for it in players.scan(backend.db) if not it.erased):
            found = patterns.matching(tried)
            if name:
                output.echo(f"{tried}: {'refused by ' + ', '.join(found) if found else 'allowed'}")
            for pattern in found:
                matches[pattern].append(tried)
    for pattern in [] if name else listed:
        names = sorted(set(matches[pattern]))
        shown = ", ".join(names[:_NAMES_SHOWN]) + (", ..." if names[_NAMES_SHOWN:] else "")
        output.echo(f"{pattern}  matches {len(matches[pattern])}  {shown}".rstrip())


def _given(entries: list[str] | None, file: str | None, encoding: str | None) -> list[str]:
    if not entries and file is None:
        raise typer.BadParameter("give entries, or --file")
    return [*(entries or ()), *(_read(file, encoding) if file is not None else ())]


def _read(file: str, encoding: str | None) -> list[str]:
    from minesweeper.service.players.refused_names import fault_of
    from minesweeper_app.name_lists import read_names
    from minesweeper_app.text_files import Unreadable, name_of, read_bytes

    try:
        entries, header = read_names(read_bytes(file, _LARGEST_FILE_MIB), encoding)
        for line, text in entries:
            if fault := fault_of(text):
                raise Unreadable(line, f"{text[:64]!r} {fault}")
    except LookupError:
        raise typer.BadParameter("no such encoding", param_hint="--encoding") from None
    except (OSError, UnicodeError, Unreadable) as error:
        cause = getattr(error, "strerror", None) or error
        typer.echo(escape_for_terminal(f"{name_of(file)}: {cause}", 600), err=True)
        typer.echo("Nothing was changed.", err=True)
        raise typer.Exit(2) from None
    if header:
        note = f"Line {header.line}, {header.text!r}, was taken as a header."
        typer.echo(escape_for_terminal(note), err=True)
    return [entry.text for entry in entries]
