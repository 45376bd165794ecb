"""`minesweeper admin`: an operator's commands."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from minesweeper_app.commands.admin_target import Target, TargetAnywhere
from minesweeper_app.terminal_text import escape_for_terminal

app = typer.Typer(cls=TargetAnywhere, no_args_is_help=True)

GameId = Annotated[str, typer.Argument(metavar="GAME", help="The id of a won game.")]
PlayerId = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id.")]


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


@app.command()
def flagged(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 50,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a win.")] = False,
) -> None:
    """List the wins that review keeps off the boards, newest first."""
    from minesweeper.api.instants import instant
    from minesweeper.service.moderation.rulings import flagged_wins

    with context.obj.backend() as backend:
        wins = flagged_wins(backend, limit)
    if not wins and not as_json:
        typer.echo("No flagged win awaits a ruling.")
    for win, name in wins:
        mode, suspicions = win.game.setup.mode, win.moderation.suspicions
        if as_json:
            facts = {"game_id": win.id, "player": {"id": win.player_id, "name": name}}
            board = {"difficulty": win.difficulty, "mode": mode, "time_ms": win.game.time_ms}
            rest = {"finished_at": instant(win.finished_at), "suspicions": suspicions}
            typer.echo(json.dumps({**facts, **board, **rest}))
        else:
            typer.echo(
                f"{win.id}  {instant(win.finished_at)}  {win.difficulty:12} {mode:8} "
                f"{win.game.time_ms / 1000:8.3f} s  {','.join(suspicions):20}  "
                f"{win.player_id}  {escape_for_terminal(name)}"
            )


@app.command()
def replay(context: typer.Context, game_id: GameId) -> None:
    """Print a win's replay, even one that is not public, to judge it by."""
    from minesweeper.api.games.replay_view import replay_view
    from minesweeper.service.games import history
    from minesweeper.service.moderation import rulings

    with context.obj.backend() as backend:
        owner = rulings.find_win(backend, game_id).player_id
        typer.echo(json.dumps(replay_view(*history.replay(backend, lambda: owner, game_id))))


@app.command()
def approve(context: typer.Context, game_id: GameId) -> None:
    """Let a flagged or removed win rank."""
    _rule(context.obj, game_id, "approved")


@app.command()
def remove(context: typer.Context, game_id: GameId) -> None:
    """Take a win off the boards; the player's next best takes its place."""
    _rule(context.obj, game_id, "removed")


@app.command()
def ban(context: typer.Context, player_id: PlayerId) -> None:
    """Keep all of a player's wins off the boards, past and future. They can still play."""
    _set_banned(context.obj, player_id, banned=True)


@app.command()
def unban(context: typer.Context, player_id: PlayerId) -> None:
    """Lift a ban. Wins that were removed one by one stay removed."""
    _set_banned(context.obj, player_id, banned=False)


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
    """Rebuild boards and stats from the stored games, and finish erasures. Play may go on."""
    from minesweeper.service.scores import rebuild

    with context.obj.backend() as backend:
        report = rebuild.rebuild(backend, drop_ownerless=drop_ownerless)
    typer.echo(f"Finished games read: {report.games_read}")
    typer.echo(f"Games recorded anew: {report.games_recorded}")
    typer.echo(f"Players whose scores were mended: {report.players_repaired}")
    typer.echo(f"Rank counters mended: {report.counters_repaired}")
    typer.echo(f"Erased players swept: {report.players_swept}")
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


def _rule(target: Target, game_id: str, ruling: str) -> None:
    from minesweeper.service.moderation.rulings import rule_on
    from minesweeper.service.scores.eligibility import unranked_reasons
    from minesweeper.storage.games.stored_game import Ruling

    with target.backend() as backend:
        reasons = unranked_reasons(rule_on(backend, game_id, Ruling(ruling)))
    standing = f"unranked ({', '.join(reasons)})" if reasons else "ranked"
    typer.echo(f"Win {game_id} is {ruling}, and {standing}.")


def _set_banned(target: Target, player_id: str, *, banned: bool) -> None:
    from minesweeper.service.moderation.rulings import set_banned

    with target.backend() as backend:
        player = set_banned(backend, player_id, banned)
    state = "banned" if banned else "not banned"
    typer.echo(f"Player {player.id} is {state}: {escape_for_terminal(player.name)}")
