"""Judging wins."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from minesweeper_app.commands.admin_target import Target
from minesweeper_app.terminal_text import escape_for_terminal

app = typer.Typer()

GameId = Annotated[str, typer.Argument(metavar="GAME", help="The id of a won game.")]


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


def _rule(target: Target, game_id: str, ruling: str) -> None:
    from minesweeper.service.moderation.rulings import rule_on
    from minesweeper.service.scores.eligibility import unranked_reasons
    from minesweeper.storage.games.stored_game import Ruling

    with target.backend() as backend:
        reasons = unranked_reasons(rule_on(backend, game_id, Ruling(ruling)))
    standing = f"unranked ({', '.join(reasons)})" if reasons else "ranked"
    typer.echo(f"Win {game_id} is {ruling}, and {standing}.")
