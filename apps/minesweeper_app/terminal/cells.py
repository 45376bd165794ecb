"""How each cell is drawn. The marks alone tell the states apart, for terminals without colour."""

from __future__ import annotations

from functools import cache

from rich.segment import Segment
from rich.style import Style

from minesweeper_app.terminal.game_client import Advice, GameView, Position
from minesweeper_app.terminal.game_state import FLAG, HIDDEN, OPENING

MINE, EXPLODED, WRONG_FLAG, ADVISED, PROVED_MINE = "*", "X", "W", "A", "P"

# Two shades each, laid as a chequerboard, stand in for grid lines.
_HIDDEN_SHADES = ("#46536b", "#3c485e")
_OPEN_SHADES = ("#1a1f29", "#20262f")
_NUMBERS = ("#6cb6ff", "#6bdc8b", "#ff7b72", "#c9a2ff", "#ffb454", "#56d8d8", "#f0f3f6", "#a5afbd")
_STYLES = {
    HIDDEN: ("·", "#75839c", _HIDDEN_SHADES),
    FLAG: ("⚑", "#ffd166", _HIDDEN_SHADES),
    OPENING: (" ", "#75839c", _OPEN_SHADES),
    MINE: ("●", "#f0f3f6", _HIDDEN_SHADES),
    EXPLODED: ("✹", "#ffffff", ("#d1242f", "#d1242f")),
    WRONG_FLAG: ("✗", "#ff9b94", _HIDDEN_SHADES),
    ADVISED: ("◎", "#ffffff", ("#1f7a45", "#1f7a45")),
    PROVED_MINE: ("◆", "#ffffff", ("#a8323c", "#a8323c")),
    "0": (" ", "#75839c", _OPEN_SHADES),
    **{
        str(number): (str(number), colour, _OPEN_SHADES)
        for number, colour in enumerate(_NUMBERS, 1)
    },
}
# The cursor swaps a cell's two colours; these would be too dim for that.
_CURSORS = {HIDDEN: "#e2e8f0", OPENING: "#8fd3c7", "0": "#8fd3c7"}


def final_state(game: GameView, at: Position, shown: str) -> str:
    """What a cell shows once the game's result has told where the mines are."""
    if game.result is None:
        return shown
    if at in game.result.exploded:
        return EXPLODED
    if at in game.result.mine_cells:
        return FLAG if shown == FLAG or game.status == "won" else MINE
    return WRONG_FLAG if shown == FLAG else shown


def proved_states(advice: Advice) -> dict[Position, str]:
    """What the steps up to the one on screen have settled."""
    steps = advice.steps[: advice.shown]
    safe = {at: ADVISED for step in steps for at in step.safe}
    return safe | {at: PROVED_MINE for step in steps for at in step.mines}


@cache
def render_cell(
    state: str, shade: int, width: int, *, cursor: bool, proof: bool = False
) -> Segment:
    mark, colour, shades = _STYLES[state]
    if cursor:
        colour = _CURSORS.get(state, colour)
    if proof:
        return Segment(
            f"{mark}!".rjust(width),
            Style(color="#11151c", bgcolor="#ffd166", bold=True, reverse=cursor),
        )
    style = Style(color=colour, bgcolor=shades[shade], bold=True, reverse=cursor)
    return Segment(f"{mark} ".rjust(width), style)
