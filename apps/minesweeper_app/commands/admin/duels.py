"""Judging duels and ratings."""

from __future__ import annotations

import json
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.commands.admin import output
from minesweeper_app.commands.admin.options import AsJson, By, Note, PlayerId, actor_of
from minesweeper_app.commands.admin_target import Target

if TYPE_CHECKING:
    from minesweeper.service.moderation.actor import Actor

app = typer.Typer()


class Level(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"


MatchId = Annotated[str, typer.Argument(metavar="MATCH", help="The id of an ended match.")]
LevelName = Annotated[Level, typer.Argument(case_sensitive=False, help="The rating's difficulty.")]


@app.command()
def match(context: typer.Context, match_id: MatchId, as_json: AsJson = False) -> None:
    """Show each seat's evidence, and the reports. With --json, the replays too."""
    from minesweeper.api.moderation.views import match_details_view
    from minesweeper.service.moderation.details import match_details

    with context.obj.backend() as backend:
        shown = match_details_view(match_details(backend, match_id))
    if as_json:
        typer.echo(json.dumps(shown))
        return
    output.echo(output.match_line(shown["summary"]) if shown["summary"] else "It was cancelled.")
    for seat in shown["seats"]:
        output.echo(output.player_line(seat["player"]) if seat["player"] else "An erased player")
        if seat["rating"]:
            output.echo(f"Rating: {output.rating_line(seat['rating'])}")
        if seat["evidence"]:
            output.echo_evidence(seat["evidence"])
    for report in shown["reports"]:
        output.echo(output.report_line(report))


@app.command()
def approve_duel(context: typer.Context, match_id: MatchId, note: Note = "", by: By = "") -> None:
    """Rate a held or removed duel as it was played."""
    _rule_on_duel(context.obj, match_id, "approved", actor_of(note, by))


@app.command()
def remove_duel(context: typer.Context, match_id: MatchId, note: Note = "", by: By = "") -> None:
    """Rate a duel as its winner's loss."""
    _rule_on_duel(context.obj, match_id, "removed", actor_of(note, by))


@app.command()
def approve_rating(
    context: typer.Context, player_id: PlayerId, level: LevelName, note: Note = "", by: By = ""
) -> None:
    """Let a held or removed rating on the ladder."""
    _rule_on_rating(context.obj, player_id, level, "approved", actor_of(note, by))


@app.command()
def remove_rating(
    context: typer.Context, player_id: PlayerId, level: LevelName, note: Note = "", by: By = ""
) -> None:
    """Keep a rating off the ladder, and out of the queue."""
    _rule_on_rating(context.obj, player_id, level, "removed", actor_of(note, by))


def _rule_on_duel(target: Target, match_id: str, ruling: str, actor: Actor) -> None:
    from minesweeper.service.moderation.lookup import find_won_duel
    from minesweeper.service.moderation.rulings import rule_on_duel
    from minesweeper.storage.games.stored_game import WinStatus

    with target.backend() as backend:
        entry = rule_on_duel(backend, match_id, WinStatus(ruling), actor)
        stored, _ = find_won_duel(backend, match_id)
    changes = ", ".join(f"{it.name} {it.rating_change or 0:+}" for it in stored.entrants)
    output.echo_ruling(f"Duel {match_id} is {ruling}: {changes}.", entry)


def _rule_on_rating(
    target: Target, player_id: str, level: Level, ruling: str, actor: Actor
) -> None:
    from minesweeper.engine.rules import Difficulty
    from minesweeper.service.moderation.rulings import rule_on_rating
    from minesweeper.storage.games.stored_game import WinStatus

    with target.backend() as backend:
        entry = rule_on_rating(backend, player_id, Difficulty(level), WinStatus(ruling), actor)
    output.echo_ruling(f"The {level} rating of player {player_id} is {ruling}.", entry)
