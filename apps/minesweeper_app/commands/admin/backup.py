"""`minesweeper admin backup`: a consistent copy of a local server's database."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from minesweeper_app.commands.admin_target import Target, fail
from minesweeper_app.local.errors import LocalError, reason
from minesweeper_app.local.files import atomic_file
from minesweeper_app.terminal_text import escape_for_terminal

app = typer.Typer()


@app.command()
def backup(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="A new file to write.")]
) -> None:
    """Copy a local server's database to FILE, even during play."""
    target: Target = context.obj
    if target.stage is not None or target.endpoint_url is not None:
        raise typer.BadParameter("backup copies a data folder: give --data, or no option")
    try:
        write_backup(target.data, file)
    except LocalError as error:
        fail(str(error))
    typer.echo(
        f"Wrote {escape_for_terminal(str(file), 1000)}. "
        "To restore it, run `minesweeper admin restore FILE FOLDER`."
    )


def write_backup(data: Path | None, file: Path) -> None:
    from minesweeper_app.local.folder import DataFolder

    folder, file = DataFolder(data), Path(os.path.expanduser(file))  # noqa: PTH111 (never raises)
    if os.path.lexists(file):
        raise LocalError(f"{file} exists already: name a new file")
    with folder.shared() as store:
        store.check()
        try:
            with atomic_file(file) as partial, closing(sqlite3.connect(folder.database)) as source:
                # One snapshot, which holds up no writer and copies no deleted bytes.
                source.execute("VACUUM INTO ?", [str(partial.absolute())])
        except (OSError, sqlite3.Error) as error:
            cause = reason(error) if isinstance(error, OSError) else error
            raise LocalError(f"cannot write {file}: {cause}") from None
