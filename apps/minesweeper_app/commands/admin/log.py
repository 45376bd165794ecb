"""The log of rulings, and undoing one."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.commands.admin import output
from minesweeper_app.commands.admin.options import AsJson, By, Limit, Note, actor_of

if TYPE_CHECKING:
    from minesweeper.api.moderation.replies import LogEntry

app = typer.Typer()


@app.command()
def log(
    context: typer.Context,
    player: Annotated[str | None, typer.Option(help="Only those on this player.")] = None,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List the rulings, newest first."""
    from minesweeper.api.moderation.views import log_entry_view
    from minesweeper.service.moderation.details import log_page

    with context.obj.backend() as backend:

        def read(cursor: str | None) -> tuple[list[LogEntry], str | None]:
            page = log_page(backend, player, output.PAGE, cursor)
            return [log_entry_view(entry, page.names) for entry in page.entries], page.cursor

        entries = islice(output.all_pages(read), limit)
        output.echo_all(entries, as_json, output.ruling_line, "No ruling has been logged.")


@app.command()
def undo(
    context: typer.Context,
    ruling_id: Annotated[str, typer.Argument(metavar="RULING", help="Its id in the log.")],
    note: Note = "",
    by: By = "",
) -> None:
    """Put back what a ruling changed, unless a later ruling has changed it again."""
    from minesweeper.service.moderation import undo

    actor = actor_of(note, by)
    with context.obj.backend() as backend:
        entry = undo.undo(backend, ruling_id, actor)
    output.echo(f"Undone: {entry.grounds}. Logged as {entry.id}.")
