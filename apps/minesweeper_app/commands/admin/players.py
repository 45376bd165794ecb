"""Finding players, and ruling on them."""

from __future__ import annotations

import json
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.commands.admin import output
from minesweeper_app.commands.admin.options import AsJson, By, Limit, Note, PlayerId, actor_of
from minesweeper_app.commands.admin_target import Target

if TYPE_CHECKING:
    from minesweeper.service.moderation.actor import Actor

app = typer.Typer()
moderator = typer.Typer(no_args_is_help=True, help="Give or take the moderator role.")
app.add_typer(moderator, name="moderator")


@app.command()
def find(
    context: typer.Context,
    query: Annotated[list[str], typer.Argument(metavar="NAME", help="Its start, or an id.")],
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """Find players by name, whatever its case, accents and spacing."""
    from minesweeper.api.moderation.views import player_summary
    from minesweeper.service.moderation.lookup import search

    name = " ".join(query)
    with context.obj.backend() as backend:
        found = output.all_pages(lambda cursor: search(backend, name, output.PAGE, cursor))
        players = map(player_summary, islice(found, limit))
        if_none = "No player found. After an upgrade, `rebuild` lists the earlier players."
        output.echo_all(players, as_json, output.player_line, if_none)


@app.command()
def player(
    context: typer.Context, player_id: PlayerId, limit: Limit = 20, as_json: AsJson = False
) -> None:
    """Show a player's latest games and duels, the reports about them and the rulings on them."""
    from minesweeper.api.moderation.views import player_details_view
    from minesweeper.service.moderation.details import player_details

    with context.obj.backend() as backend:
        shown = player_details_view(player_details(backend, player_id, limit, None))
        # A page is bounded by its bytes, so it may end before the limit.
        while shown["cursor"] and (wanted := limit - len(shown["games"])):
            more = player_details_view(player_details(backend, player_id, wanted, shown["cursor"]))
            shown["games"] += more["games"]
            shown["cursor"] = more["cursor"]
    if as_json:
        typer.echo(json.dumps(shown))
        return
    output.echo(output.player_line(shown["player"]))
    for heading, lines in {
        "Games": map(output.game_line, shown["games"]),
        "Ratings": map(output.rating_line, shown["ratings"]),
        "Duels": map(output.match_line, shown["duels"][:limit]),
        "Reports": map(output.report_line, shown["reports"]),
        "Rulings": map(output.ruling_line, shown["rulings"]),
    }.items():
        typer.echo(f"{heading}:")
        output.echo_all(lines, False, lambda line: f"  {line}", "  none")


@app.command()
def ban(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Unrank all of a player's wins, bar them from rated duels, and refund their opponents."""
    _rule(context.obj, player_id, "ban", "is banned", actor_of(note, by))


@app.command()
def unban(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Lift a ban. Wins that were removed one by one stay removed."""
    _rule(context.obj, player_id, "unban", "is not banned", actor_of(note, by))


@app.command()
def trust(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Stop holding a player's wins, duels and ratings. The review can still flag them."""
    _rule(context.obj, player_id, "trust", "is trusted", actor_of(note, by))


@app.command()
def untrust(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Hold a player's fastest wins again, but for those that were approved."""
    _rule(context.obj, player_id, "untrust", "is not trusted", actor_of(note, by))


@app.command()
def rename(
    context: typer.Context,
    player_id: PlayerId,
    name: Annotated[str | None, typer.Argument(help="Without it, a generated one.")] = None,
    note: Note = "",
    by: By = "",
) -> None:
    """Give a player a name that they cannot change."""
    from minesweeper.service.players.names import clean_name

    try:
        name = None if name is None else clean_name(name)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="NAME") from None
    _rule(context.obj, player_id, "rename", "has a locked name", actor_of(note, by), name)


@app.command()
def unlock_name(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Let a renamed player choose their name again."""
    _rule(context.obj, player_id, "unlock_name", "may choose a name", actor_of(note, by))


@app.command()
def dismiss(
    context: typer.Context,
    player_id: PlayerId,
    game: Annotated[str, typer.Option(help="Only those about this win.", show_default=False)] = "",
    match: Annotated[
        str, typer.Option(help="Only those about this match.", show_default=False)
    ] = "",
    name: Annotated[bool, typer.Option("--name", help="Only those about the name.")] = False,
    note: Note = "",
    by: By = "",
) -> None:
    """Close the reports about a player, and change nothing else."""
    from minesweeper.service.moderation import rulings
    from minesweeper.storage.moderation.reports import ReportReason
    from minesweeper.storage.moderation.target_id import TargetId

    if sum(map(bool, (game, match, name))) > 1:
        raise typer.BadParameter("give only one of --game, --match and --name")
    actor, reason = actor_of(note, by), ReportReason.NAME if name else None
    with context.obj.backend() as backend:
        entry = rulings.dismiss(backend, player_id, actor, reason, TargetId(game, match))
    output.echo_ruling(f"Dismissed {entry.grounds}." if entry else "No such report is open.", entry)


@moderator.command("add")
def add_role(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Let a player use the web client's moderation screen."""
    _rule(context.obj, player_id, "add_moderator", "is a moderator", actor_of(note, by))


@moderator.command("remove")
def remove_role(context: typer.Context, player_id: PlayerId, note: Note = "", by: By = "") -> None:
    """Take the role away, from their next request on."""
    _rule(context.obj, player_id, "remove_moderator", "is not a moderator", actor_of(note, by))


def _rule(
    target: Target,
    player_id: str,
    action: str,
    state: str,
    actor: Actor,
    name: str | None = None,
) -> None:
    from minesweeper.service.moderation.rulings import rule_on_player
    from minesweeper.service.players.lookup import find_player
    from minesweeper.storage.moderation.log import RulingAction

    with target.backend() as backend:
        entry = rule_on_player(backend, player_id, RulingAction(action), actor, name)
        ruled = find_player(backend, player_id)
    output.echo_ruling(f"Player {ruled.id} {state}: {ruled.name}", entry)
