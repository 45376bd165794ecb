"""Repairing the data, and changing the signing key."""

from __future__ import annotations

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def rebuild(
    context: typer.Context,
    drop_ownerless: Annotated[
        bool,
        typer.Option(
            "--drop-ownerless", help="Also delete games and scores whose player has no profile."
        ),
    ] = False,
) -> None:
    """Rebuild leaderboards and stats from the games, and finish erasures. Play may go on."""
    from minesweeper.service.personal_data import rebuild

    with context.obj.backend() as backend:
        report = rebuild.rebuild(backend, drop_ownerless=drop_ownerless)
    typer.echo(f"Finished games read: {report.games_read}")
    typer.echo(f"Games recorded anew: {report.games_recorded}")
    typer.echo(f"Players whose scores were mended: {report.players_repaired}")
    typer.echo(f"Rank counters mended: {report.counters_repaired}")
    typer.echo(f"Erased players swept: {report.players_swept}")
    if report.duels_rated:
        typer.echo(f"Duels whose ratings were still waiting: {report.duels_rated}")
    if report.duels_refunded:
        typer.echo(f"Losses to banned players given back: {report.duels_refunded}")
    if report.ownerless:
        typer.echo(f"Players with data but no profile: {report.ownerless} (see --drop-ownerless)")
    if report.counters_busy:
        typer.echo(f"Rank counters too busy to check: {report.counters_busy} (run it again later)")
    if report.damaged_games:
        typer.echo(f"Damaged games, left as they are: {' '.join(report.damaged_games)}")
    if report.counters_busy or report.damaged_games:
        raise typer.Exit(1)


@app.command()
def rotate_key(context: typer.Context) -> None:
    """Sign new access tokens with a new key. The previous key still checks."""
    with context.obj.backend() as backend:
        backend.keys.rotate()
    typer.echo("Rotated. Wait 65 minutes before the next rotation, so that no token is cut short.")
