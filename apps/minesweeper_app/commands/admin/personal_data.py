"""Doing for a player what they can do for themselves: export, erase, sign out."""

from __future__ import annotations

import typer

from minesweeper_app.commands.admin import output
from minesweeper_app.commands.admin.options import PlayerId, Yes
from minesweeper_app.terminal_text import escape_for_terminal

app = typer.Typer()


@app.command()
def export(context: typer.Context, player_id: PlayerId) -> None:
    """Print all that is stored about a player, as JSON."""
    from minesweeper.api.personal_data.export import export_json
    from minesweeper.service.players.lookup import find_player

    with context.obj.backend() as backend:
        for part in export_json(backend, find_player(backend, player_id).id):
            typer.echo(part, nl=False)


@app.command()
def erase(context: typer.Context, player_id: PlayerId, yes: Yes = False) -> None:
    """Erase a player, with all their games and scores. It cannot be undone."""
    from minesweeper.service.ids import is_id
    from minesweeper.service.personal_data import erasure
    from minesweeper.service.players.lookup import find_player
    from minesweeper.storage.players import players

    with context.obj.backend() as backend:
        known = is_id(player_id) and players.load_even_if_erased(backend.db, player_id)
        if not (known and known.erased):
            name = escape_for_terminal(find_player(backend, player_id).name)
            if not yes:
                typer.confirm(f"Erase {name} ({player_id}) and all their games?", abort=True)
            erasure.erase(backend, player_id)
        while not erasure.sweep(backend, player_id):
            pass
    typer.echo(f"Player {player_id} is erased.")


@app.command()
def revoke_tokens(context: typer.Context, player_id: PlayerId, yes: Yes = False) -> None:
    """Sign a player out everywhere."""
    from minesweeper.service.players.lookup import find_player
    from minesweeper.service.players.refresh_tokens import revoke_all

    with context.obj.backend() as backend:
        player = find_player(backend, player_id)
        if not (player.account or yes):
            name = escape_for_terminal(player.name)
            typer.confirm(f"{name} is a guest, and could never get back in. Go on?", abort=True)
        count = revoke_all(backend, player_id)
    output.echo(f"Refresh tokens revoked: {count}. Their devices are signed out.")
