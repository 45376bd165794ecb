"""The list of names that players may not take."""

from __future__ import annotations

from typing import Annotated

import typer

from minesweeper_app.commands.admin import output

app = typer.Typer(no_args_is_help=True, help="Names that players may not take.")

_MAX_FILE_CHARACTERS = 1024 * 1024

Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="NAME...", help="Whole names; a * stands for any characters."),
]
File = Annotated[
    typer.FileText | None,
    typer.Option(encoding="utf-8-sig", help="A UTF-8 file with a name a line, or - for stdin."),
]


@app.command()
def add(context: typer.Context, names: Names = None, file: File = None) -> None:
    """Refuse these names, whatever their case, accents and spacing. Who has one keeps it."""
    from minesweeper.service.players import refused_names

    given = _given(names, file)
    with context.obj.backend() as backend:
        before, after = refused_names.change(backend, add=given)
    typer.echo(f"Added {after - before}. The list holds {after}.")


@app.command()
def remove(context: typer.Context, names: Names = None, file: File = None) -> None:
    """Allow these names again."""
    from minesweeper.service.players import refused_names

    given = _given(names, file)
    with context.obj.backend() as backend:
        before, after = refused_names.change(backend, remove=given)
    typer.echo(f"Removed {before - after}. The list holds {after}.")


@app.command("list")
def show(context: typer.Context) -> None:
    """Print the list, in the form in which names are compared."""
    from minesweeper.service.players import refused_names

    with context.obj.backend() as backend:
        for pattern in refused_names.listed(backend):
            output.echo(pattern)


def _given(names: list[str] | None, file: typer.FileText | None) -> list[str]:
    if not names and file is None:
        raise typer.BadParameter("give names, or --file")
    not_utf8 = typer.BadParameter("it is not UTF-8 text", param_hint="--file")
    try:
        text = file.read(_MAX_FILE_CHARACTERS + 1) if file else ""
    except UnicodeDecodeError:
        raise not_utf8 from None
    if "\0" in text:
        raise not_utf8
    if len(text) > _MAX_FILE_CHARACTERS:
        raise typer.BadParameter("it is larger than 1 MiB", param_hint="--file")
    return [*(names or ()), *(line.strip() for line in text.splitlines() if line.strip())]
