"""Arguments and options that the moderation commands share."""

from __future__ import annotations

import getpass
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from minesweeper.service.moderation.actor import Actor

PlayerId = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id.")]
Limit = Annotated[int, typer.Option(min=1, help="How many to list.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, a line an item.")]
Note = Annotated[str, typer.Option(help="Why, for the log.", show_default=False)]
By = Annotated[str, typer.Option(help="Who, for the log.", show_default="your login name")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def actor_of(note: str, by: str) -> Actor:
    from minesweeper.service.moderation.actor import OPERATOR, Actor, clean_note

    # A container's user may have no name.
    with suppress(KeyError, OSError):
        by = by.strip() or getpass.getuser()
    try:
        return Actor(operator=clean_note(by) or OPERATOR.operator, note=clean_note(note))
    except ValueError as error:
        raise typer.BadParameter(f"--note and --by {error}") from None
