"""The option `--hold-under`, which `serve` and `admin review` share."""

import typer

from minesweeper.service.hold_times import HoldTimes


def hold_times(text: str | None) -> HoldTimes:
    try:
        return HoldTimes.parse(text)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--hold-under") from None
