"""The `minesweeper` command."""

import typer

from minesweeper_app.commands import admin, analyse, play, serve, verify

app = typer.Typer(
    help="Online Minesweeper: run the server, play, check or analyse a replay, or moderate.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's locals could show a token or a live game's mines.
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(verify.verify)
app.command()(analyse.analyse)
app.add_typer(admin.app, name="admin")


def main() -> None:
    app()
