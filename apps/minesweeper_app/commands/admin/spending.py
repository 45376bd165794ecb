"""The daily limit of a deployed stage: today's estimate, and closing and reopening by hand."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.commands.admin.options import Yes
from minesweeper_app.commands.admin_target import Target, fail, one_line_errors

if TYPE_CHECKING:
    from minesweeper.service.spending.guard import Guard, Status

app = typer.Typer()


@app.command()
def spending(context: typer.Context) -> None:
    """Show a stage's estimated spending today, and whether it is open."""
    with _guard(context.obj) as guard:
        _show(guard, guard.status())


@app.command()
def close(context: typer.Context) -> None:
    """Close a stage's API and socket until `reopen`, whatever is deployed meanwhile."""
    with _guard(context.obj) as guard:
        _show(guard, guard.close_by_hand())


@app.command()
def reopen(
    context: typer.Context,
    extra: Annotated[
        int, typer.Option(min=1, help="If it is at its limit, how many more dollars today.")
    ] = 10,
    yes: Yes = False,
) -> None:
    """Reopen a stage that was closed by hand or at its daily limit."""
    with _guard(context.obj) as guard:
        if not yes and (status := guard.status()).at_limit:
            spent = f"${status.estimate.total:,.2f} of today's ${status.limit:,} is spent."
            typer.confirm(f"{spent} Allow ${extra:,} more?", abort=True)
        _show(guard, guard.reopen_by_hand(extra))


@contextmanager
def _guard(target: Target) -> Iterator[Guard]:
    from minesweeper_app.deployment import open_guard

    if target.stage is None:
        raise typer.BadParameter("only a stage on AWS has a daily limit: give --stage")
    with one_line_errors(), open_guard(target.stage) as guard:
        yield guard


def _show(guard: Guard, status: Status) -> None:
    from minesweeper.service.spending.guard import describe

    typer.echo(describe(status))
    typer.echo(_state(status, [stage.is_closed() for stage in guard.stages]))
    if status.errors:
        causes = "; ".join(dict.fromkeys(map(str, status.errors)))
        fail(f"Not everything could be read or done: {causes}")


def _state(status: Status, closed: list[bool]) -> str:
    """From the live stages, which a deploy or a failure can leave behind what is due."""
    if not status.closed:
        if any(closed):
            return "Closed, though under its limit: by throttle=0, or until the guard next runs."
        return "Open."
    why = "by hand, until `reopen`" if status.closed_by_hand else "at its limit, until midnight UTC"
    return f"Closed {why}." if all(closed) else f"Still open, but due to be closed {why}."
