"""Judging wins."""

from __future__ import annotations

import json
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.commands.admin import output
from minesweeper_app.commands.admin.options import AsJson, By, Limit, Note, actor_of
from minesweeper_app.commands.admin_target import Target
from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper.api.moderation.replies import QueueItem
    from minesweeper.service.moderation.actor import Actor

app = typer.Typer()

GameId = Annotated[str, typer.Argument(metavar="GAME", help="The id of a finished game.")]
GameIds = Annotated[list[str], typer.Argument(metavar="GAME...", help="Ids of won games.")]


class Only(StrEnum):
    HELD = "held"
    FLAGGED = "flagged"
    REPORT = "report"
    DUEL = "duel"
    RATING = "rating"


@app.command()
def queue(
    context: typer.Context,
    kind: Annotated[Only | None, typer.Option(case_sensitive=False, help="Only these.")] = None,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List the wins, duels, ratings and reports that wait, the most doubtful first."""
    from minesweeper.api.moderation.views import queue_item_view
    from minesweeper.service.moderation.review_queue import queue_page
    from minesweeper.storage.moderation.queue import QueueKind

    only = QueueKind(kind) if kind else None
    with context.obj.backend() as backend:
        waiting = output.all_pages(lambda cursor: queue_page(backend, only, output.PAGE, cursor))
        items = map(queue_item_view, islice(waiting, limit))
        output.echo_all(items, as_json, _queue_line, "Nothing awaits a ruling.")


@app.command()
def flagged(context: typer.Context, limit: Limit = 50, as_json: AsJson = False) -> None:
    """List the wins that review keeps off the leaderboards, newest first."""
    from minesweeper.api.instants import instant
    from minesweeper.service.moderation.review_queue import flagged_wins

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
def game(context: typer.Context, game_id: GameId, as_json: AsJson = False) -> None:
    """Show a game's evidence: the review's measures, the player's other times, and reports."""
    from minesweeper.api.moderation.views import game_details_view
    from minesweeper.service.moderation.details import game_details

    with context.obj.backend() as backend:
        shown = game_details_view(game_details(backend, game_id))
    if as_json:
        typer.echo(json.dumps(shown))
        return
    output.echo(output.game_line(shown["game"]))
    output.echo(output.player_line(shown["player"]))
    output.echo_evidence(shown)
    output.echo(f"Won {shown['won']} of {shown['played']} such games. Fastest others:")
    for win in shown["other_times"]:
        output.echo(f"  {win['game_id']}  {win['time_ms'] / 1000:8.3f} s  {win['standing']}")
    for report in shown["reports"]:
        output.echo(output.report_line(report))


@app.command()
def replay(context: typer.Context, game_id: GameId) -> None:
    """Print a finished game's replay, even one that is not public, to judge it by."""
    from minesweeper.api.games.replay_view import replay_view
    from minesweeper.service.moderation.lookup import find_finished_game

    with context.obj.backend() as backend:
        typer.echo(json.dumps(replay_view(*find_finished_game(backend, game_id))))


@app.command()
def approve(context: typer.Context, game_ids: GameIds, note: Note = "", by: By = "") -> None:
    """Let held, flagged or removed wins rank, as verified."""
    _rule(context.obj, game_ids, "approved", actor_of(note, by))


@app.command()
def remove(context: typer.Context, game_ids: GameIds, note: Note = "", by: By = "") -> None:
    """Take wins off the leaderboards; the player's next best takes the place."""
    _rule(context.obj, game_ids, "removed", actor_of(note, by))


def _rule(target: Target, game_ids: list[str], ruling: str, actor: Actor) -> None:
    from minesweeper.service.moderation.lookup import find_win
    from minesweeper.service.moderation.rulings import rule_on
    from minesweeper.service.scores.eligibility import unranked_reasons
    from minesweeper.storage.games.stored_game import WinStatus

    with target.backend() as backend:
        # A mistyped id stops the command before it has changed anything.
        for win in [find_win(backend, game_id) for game_id in dict.fromkeys(game_ids)]:
            entry = rule_on(backend, win.id, WinStatus(ruling), actor)
            reasons = unranked_reasons(find_win(backend, win.id))
            standing = f"unranked ({', '.join(reasons)})" if reasons else "ranked"
            output.echo_ruling(f"Win {win.id} is {ruling}, and {standing}.", entry)


def _queue_line(item: QueueItem) -> str:
    doubt = "   ?" if item["doubt"] is None else f"{item['doubt']:.2f}"
    kind = f"{item['reports']} x {item['reason']}" if item["reason"] else item["kind"]
    parts = [
        doubt,
        f"{kind:13}",
        item["win"] and output.game_line(item["win"]),
        item["match"] and output.match_line(item["match"]),
        item["rating"] and output.rating_line(item["rating"]),
        item["player"]["id"],
        item["player"]["name"],
    ]
    return "  ".join(part for part in parts if part)
