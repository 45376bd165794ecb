"""What the routes for analysis and hints answer."""

from typing import NotRequired

from typing_extensions import TypedDict

from minesweeper.api.games.replies import Game


class RatedMove(TypedDict):
    """`kind` is first, safe, forced_guess, needless_guess, mistake, flag, wasted or unknown.
    The last three have null risks."""

    kind: str
    risk: float | None
    best_risk: float | None


class Analysis(TypedDict):
    """`verdict` is `won` or the last move's kind. `explanation` says it in a sentence, and
    `safest` is the [row, col] that the sentence names. `luck` is null if a move is unknown.
    `risks` comes with `before`, and is null if that position is past the bound."""

    verdict: str
    explanation: str
    safest: tuple[int, int] | None
    complete: bool
    luck: float | None
    zini: int
    moves: list[RatedMove]
    risks: NotRequired[list[list[float | None]] | None]


class Hint(TypedDict):
    """A safest cell. `because` lists the [row, col] of open numbers that alone prove it safe."""

    row: int
    col: int
    risk: float
    because: list[tuple[int, int]]
    explanation: str


class HintedGame(Game):
    hint: Hint
