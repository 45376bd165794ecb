"""Ruling on players."""

from __future__ import annotations

from typing import Annotated

import typer

from minesweeper_app.commands.admin_target import Target
from minesweeper_app.terminal_text import escape_for_terminal

app = typer.Typer()

PlayerId = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id.")]


@app.command()
def ban(context: typer.Context, player_id: PlayerId) -> None:
    """Keep all of a player's wins off the boards, past and future. They can still play."""
    _set_banned(context.obj, player_id, banned=True)


@app.command()
def unban(context: typer.Context, player_id: PlayerId) -> None:
    """Lift a ban. Wins that were removed one by one stay removed."""
    _set_banned(context.obj, player_id, banned=False)


def _set_banned(target: Target, player_id: str, *, banned: bool) -> None:
    from minesweeper.service.moderation.rulings import set_banned

    with target.backend() as backend:
        player = set_banned(backend, player_id, banned)
    state = "banned" if banned else "not banned"
    typer.echo(f"Player {player.id} is {state}: {escape_for_terminal(player.name)}")
