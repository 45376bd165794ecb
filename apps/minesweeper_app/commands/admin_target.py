"""Whose data `minesweeper admin` works on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import typer
from typer.core import TyperGroup

from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper.service.backend import Backend

_OPTIONS = ("--stage", "--data", "--endpoint-url")


class TargetAnywhere(TyperGroup):
    """Takes the group's options after the subcommand as well as before it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ours: list[str] = []
        others: list[str] = []
        for previous, word in zip(["", *args], args, strict=False):
            is_ours = previous in _OPTIONS or word.partition("=")[0] in _OPTIONS
            (ours if is_ours else others).append(word)
        # An option that lacks its value must not take the subcommand for it.
        return super().parse_args(ctx, ours if ours and ours[-1] in _OPTIONS else ours + others)


class Target(NamedTuple):
    stage: str | None
    data: Path | None
    endpoint_url: str | None

    @contextmanager
    def backend(self) -> Iterator[Backend]:
        with one_line_errors(), self._open() as backend:
            yield backend

    def _open(self) -> AbstractContextManager[Backend]:
        if self.stage is not None:
            from minesweeper_app.deployment import open_deployment

            return open_deployment(self.stage)

        from minesweeper_app.local.admin import endpoint_backend, open_backend

        if self.endpoint_url is not None:
            return nullcontext(endpoint_backend(self.endpoint_url))
        return open_backend(self.data)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Whatever an operator can fix ends the command with one line and exit code 1."""
    from minesweeper.service.errors import Refusal
    from minesweeper.storage.errors import Damaged, NewerFormat, Unavailable
    from minesweeper_app.deployment import DeploymentError
    from minesweeper_app.local.errors import LocalError

    try:
        yield
    except Unavailable as error:
        fail(f"Storage is unavailable ({error}). It is safe to run the command again.")
    except (Damaged, DeploymentError, LocalError, NewerFormat, Refusal) as error:
        fail(str(error))


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {escape_for_terminal(message, 1000)}", err=True)
    raise typer.Exit(1)
