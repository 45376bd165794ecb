"""Shapes that replies share. `mode`, `code` and the reasons are open strings: they may grow.

In every reply and request, the string under a field is its description in the API's documents. A
field without one takes that of its type's alias. Python drops such strings when it compiles.
"""

from typing import Literal

# pydantic, which writes the OpenAPI schemas, needs this TypedDict before Python 3.12.
from typing_extensions import TypedDict

DifficultyName = Literal["beginner", "intermediate", "expert", "custom"]
Cursor = str | None
"""Send it as `cursor` to get the next page. Null on the last; a short page may not be the last."""
ModeName = str
"""`classic` or `no_guess`. Later releases may add modes."""
DailyDate = str | None
"""The UTC day whose challenge this game is. Null for any other game."""
BoardRows = list[str]
"""A string a row: `#` hidden, `F` flagged, `0` to `8` open. The end of play changes nothing in it.
"""
MineCells = list[tuple[int, int]]
"""The [row, col] of every mine."""
Bbbv = int
"""The board's 3BV: the fewest clicks that clear it without chords."""
GameTime = int
"""Milliseconds from the first reveal to the last move, by the server's clock."""
ServerTime = str
"""The server's time. Count down from it, not from the device's clock."""
Verified = bool
"""A moderator approved this win."""


class PlayerName(TypedDict):
    """A player. Two may share a name."""

    id: str
    name: str


class GatewayMessage(TypedDict):
    """What the gateway answers by itself: for an unknown route, its own throttle, a refused ID
    token, or a function that was throttled or timed out."""

    message: str
