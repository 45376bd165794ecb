"""`minesweeper admin restore`: a new data folder from a backup, without the erased players."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from minesweeper_app.commands.admin_target import Target, fail
from minesweeper_app.local.errors import LocalError, reason
from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper.service.personal_data.carry_over import CarriedOver

app = typer.Typer()


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    folder: Annotated[Path, typer.Argument(help="A new folder to make.")],
    missing: Annotated[
        Literal["erased", "lost"] | None,
        typer.Option(help="Why players and tokens of the backup are gone from the data in use."),
    ] = None,
) -> None:
    """Make FOLDER from a backup, with the erasures and sign-outs of the data that it replaces."""
    from minesweeper.service.errors import Refusal
    from minesweeper.storage.errors import Damaged, NewerFormat, Unavailable

    target: Target = context.obj
    if target.stage is not None or target.endpoint_url is not None:
        raise typer.BadParameter("restore replaces a data folder: give --data, or no option")
    try:
        carried = _restore(target.data, file, folder, missing)
    except OSError as error:
        fail(f"cannot restore {file} as {folder}: {reason(error)}")
    except (Damaged, LocalError, NewerFormat, Refusal, Unavailable) as error:
        fail(str(error))
    typer.echo(carried)
    typer.echo(f"Now run: minesweeper serve --data {escape_for_terminal(str(folder), 1000)}")


def _restore(data: Path | None, file: Path, folder: Path, missing: str | None) -> CarriedOver:
    from minesweeper.service.personal_data.carry_over import Missing, carry_over
    from minesweeper_app.local.admin import open_backend
    from minesweeper_app.local.folder import DataFolder

    folder, replaced = DataFolder(folder).path, DataFolder(data)
    if folder.exists() and any(folder.iterdir()):
        raise LocalError(f"{folder} is not empty: name a new folder")
    # It takes its name only when whole, so that no server starts on one that is half done.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        partial = DataFolder(Path(scratch, folder.name))
        partial.path.mkdir(0o700)
        shutil.copyfile(file, partial.database)
        # The lock shows that the old server has stopped, and so takes no more erasures.
        with open_backend(data) as old, replaced.lock(), open_backend(partial.path) as new:
            carried = carry_over(old.db, new.db, Missing(missing) if missing else None)
            # The backup's signing keys may have been rotated out since. Clients renew their tokens.
            new.keys.rotate()
            new.keys.rotate()
        partial.path.rename(folder)
    return carried
