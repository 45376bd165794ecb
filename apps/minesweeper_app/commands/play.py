"""`minesweeper play`: the terminal client."""

from __future__ import annotations

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from minesweeper.engine.rules import (
    MAX_SEED_LENGTH,
    PRESETS,
    Difficulty,
    InvalidSetup,
    Mode,
    Size,
    check_size,
)
from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper_app.terminal.board_app import BoardApp
    from minesweeper_app.terminal.game_client import GameClient, GameOptions
    from minesweeper_app.terminal.online.games import OnlineClient

Named = TypeVar("Named", bound=StrEnum)


def play(
    url: Annotated[
        str | None, typer.Option(help="Play on this server. Without it, play offline.")
    ] = None,
    difficulty: Annotated[
        str | None, typer.Option(help="beginner (the default), intermediate, expert or custom.")
    ] = None,
    mode: Annotated[str | None, typer.Option(help="classic (the default) or no_guess.")] = None,
    seed: Annotated[
        str | None, typer.Option(help="Deal the first game from this seed, as practice.")
    ] = None,
    rows: Annotated[int | None, typer.Option(help="Of a custom board.")] = None,
    cols: Annotated[int | None, typer.Option(help="Of a custom board.")] = None,
    mines: Annotated[int | None, typer.Option(help="Of a custom board.")] = None,
    name: Annotated[
        str | None, typer.Option(help="Your name on the server's leaderboards.")
    ] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's challenge.")] = False,
    match: Annotated[
        str | None, typer.Option(metavar="LINK", help="Join a race by its invitation.")
    ] = None,
) -> None:
    """Play in the terminal, with the mouse or the keyboard.

    With --url you play as the same guest each time, and an unfinished game is resumed.
    """
    from minesweeper_app.terminal.app import MinesweeperApp
    from minesweeper_app.terminal.session import SoloSession

    wanted = _game_options(difficulty, mode, seed, rows, cols, mines)
    if sum([wanted is not None, daily, match is not None]) > 1:
        raise typer.BadParameter("--daily and --match each fix the board: drop the other options")
    if daily:
        wanted = _daily(url)
    app: BoardApp[Any]
    if match is None:
        app = MinesweeperApp(SoloSession(_client(url, name), wanted))
    else:
        app = _race(match, url, name)
    if not sys.stdin.isatty():
        typer.echo("minesweeper play needs a terminal.", err=True)
        raise typer.Exit(2)
    if exit_message := app.run():
        typer.echo(exit_message, err=True)
    raise typer.Exit(app.return_code or 0)


def _game_options(
    difficulty: str | None,
    mode: str | None,
    seed: str | None,
    rows: int | None,
    cols: int | None,
    mines: int | None,
) -> GameOptions | None:
    from minesweeper_app.terminal.game_client import GameOptions

    if all(option is None for option in (difficulty, mode, seed, rows, cols, mines)):
        return None
    sized = (rows, cols, mines) != (None, None, None)
    default = Difficulty.CUSTOM if sized else Difficulty.BEGINNER
    level = _one_of(Difficulty, difficulty or default, "--difficulty")
    if level is not Difficulty.CUSTOM:
        if sized:
            raise typer.BadParameter(f"{level} has its own size: drop --rows, --cols and --mines")
        size = PRESETS[level]
    elif rows is None or cols is None or mines is None:
        raise typer.BadParameter("a custom board needs --rows, --cols and --mines")
    else:
        size = Size(rows, cols, mines)
    way = _one_of(Mode, mode or Mode.CLASSIC, "--mode")
    try:
        check_size(size, way)
    except InvalidSetup as error:
        raise typer.BadParameter(error.message, param_hint=f"--{error.field}") from None
    if seed is not None and not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise typer.BadParameter(f"must be 1 to {MAX_SEED_LENGTH} characters", param_hint="--seed")
    return GameOptions(level, size, way, _text(seed, "--seed"))


def _one_of(names: type[Named], typed: str, option: str) -> Named:
    try:
        return names(typed.strip().lower().replace("-", "_"))
    except ValueError:
        raise typer.BadParameter(f"must be one of {', '.join(names)}", param_hint=option) from None


def _text(typed: str | None, option: str) -> str | None:
    try:
        (typed or "").encode()
    except UnicodeEncodeError:
        raise typer.BadParameter("must be valid text", param_hint=option) from None
    return typed


def _daily(url: str | None) -> GameOptions:
    from minesweeper.engine.daily import DIFFICULTY, MODE
    from minesweeper_app.terminal.game_client import GameOptions

    if url is None:
        raise typer.BadParameter("needs --url: a server deals it", param_hint="--daily")
    return GameOptions(DIFFICULTY, PRESETS[DIFFICULTY], MODE, daily=True)


def _race(link: str, url: str | None, name: str | None) -> BoardApp[Any]:
    from minesweeper_app.terminal.race.app import RaceApp
    from minesweeper_app.terminal.race.links import read_link
    from minesweeper_app.terminal.race.session import RaceSession

    try:
        url, match_id = read_link(link, url)
    except ValueError as error:
        raise typer.BadParameter(
            escape_for_terminal(str(error), 400), param_hint="--match"
        ) from None
    return RaceApp(RaceSession(_online(url, name).account, match_id))


def _client(url: str | None, name: str | None) -> GameClient:
    from minesweeper_app.terminal.offline import OfflineClient

    if url is not None:
        return _online(url, name)
    if name is not None:
        raise typer.BadParameter("needs --url: offline games have no name", param_hint="--name")
    return OfflineClient()


def _online(url: str, name: str | None) -> OnlineClient:
    from minesweeper_app.terminal.online.connection import Connection, api_url
    from minesweeper_app.terminal.online.games import OnlineClient
    from minesweeper_app.terminal.online.token_store import TokenStore

    try:
        url = api_url(url)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--url") from None
    return OnlineClient(Connection(url), TokenStore(url), _text(name, "--name"))
