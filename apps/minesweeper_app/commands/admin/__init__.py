"""`minesweeper admin`: an operator's commands, in a module for each subject.

Commands import the service inside their bodies, so that `--help` and `play` start quickly.
"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from minesweeper_app.commands.admin import (
    backup,
    duels,
    log,
    maintenance,
    personal_data,
    players,
    refused_names,
    restore,
    review,
    spending,
    wins,
)
from minesweeper_app.commands.admin_target import Target, TargetAnywhere

app = typer.Typer(cls=TargetAnywhere, no_args_is_help=True)
app.add_typer(wins.app)
app.add_typer(duels.app)
app.add_typer(review.app)
app.add_typer(players.app)
app.add_typer(log.app)
app.add_typer(refused_names.app, name="refused-names")
app.add_typer(personal_data.app)
app.add_typer(maintenance.app)
app.add_typer(spending.app)
app.add_typer(backup.app)
app.add_typer(restore.app)


@app.callback()
def admin(
    context: typer.Context,
    stage: Annotated[
        str | None, typer.Option(help="A deployed stage, reached with your AWS credentials.")
    ] = None,
    data: Annotated[Path | None, typer.Option(help="A local server's data folder.")] = None,
    endpoint_url: Annotated[
        str | None, typer.Option(help="The endpoint of `serve --endpoint-url`.")
    ] = None,
) -> None:
    """Moderate and repair. With no option it works on the local server's default folder."""
    context.obj = Target(stage, data, endpoint_url)
    if sum(choice is not None for choice in context.obj) > 1:
        raise typer.BadParameter("give only one of --stage, --data and --endpoint-url")
