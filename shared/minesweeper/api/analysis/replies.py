"""What the routes for analysis and hints answer."""

from typing import NotRequired

from typing_extensions import TypedDict

from minesweeper.api.games.replies import Game


class RatedMove(TypedDict):
    """A move's risk, from only what the player could see. Every layout that fits the open numbers
    and the total of mines counts alike; flags are no evidence."""

    kind: str
    """One of:

    - `first`: the first reveal, which dealing spares.
    - `safe`: it could not hit a mine.
    - `forced_guess`: it might hit one, and no cell was certainly safe.
    - `needless_guess`: it might hit one, while some cell was certainly safe.
    - `mistake`: it was certain to hit one.
    - `flag`: it set or cleared a flag.
    - `wasted`: it changed nothing.
    - `unknown`: its position was past the bound on counting.
    - `copied`: a retry copied it from another game, so it is not rated.
    """
    risk: float | None
    """The chance, from 0 to 1, that the move hits a mine; for a chord, any mine. It is 0 or 1 only
    where that is certain. Null for `flag`, `wasted`, `unknown` and `copied`."""
    best_risk: float | None
    """The lowest risk of any hidden cell at that moment, from 0 to 1. Null where `risk` is."""


class ProofStep(TypedDict):
    """One step of a proof. It follows from its `numbers` and the earlier steps alone; flags are no
    evidence. It takes one number where one will do, then two, and more only where it must. The last
    step names the cell in question, and none can be left out."""

    numbers: list[tuple[int, int]]
    """The [row, col] of the open numbers that it reads."""
    mines: list[tuple[int, int]]
    """The [row, col] of the hidden cells that it shows to be mines."""
    safe: list[tuple[int, int]]
    """The [row, col] of the hidden cells that it shows to be safe."""
    by_total: bool
    """It also takes the board's total of mines."""
    text: str
    """The step in English, for a client that marks its numbers and cells. As on screen, its rows
    and columns count from 1."""


class Analysis(TypedDict):
    verdict: str
    """`won`, or the `kind` of the losing move. `playing` for a seat that did neither."""
    explanation: str
    """The verdict in English. As on screen, its rows and columns count from 1."""
    safest: tuple[int, int] | None
    """After a loss, the [row, col] of the nearest of the safest cells. Null after a win, or if no
    cell is known to have been safer than the move."""
    steps: list[ProofStep]
    """In the position before the last move: why a `mistake` hit a mine, or why `safest` was safe
    at a `needless_guess`. Empty for other verdicts, past the bound on counting, and for a chord
    that had to hit a mine though none of its cells was certain."""
    complete: bool
    """False if anything in this reply was past the bound on counting. Nothing is estimated."""
    luck: float | None
    """The chance, from 0 to 1, of surviving all the moves, the last included. Null if a move is
    `unknown`."""
    zini: int
    """ZiNi: the clicks that a greedy player who knows the mines needs, with flags and chords. It is
    never above the 3BV."""
    moves: list[RatedMove]
    """One for each move of the replay."""
    risks: NotRequired[list[list[float | None]] | None]
    """Only with `before`: each cell's risk before that move, from 0 to 1, row by row, and null
    where the cell is open. Null as a whole if the position is past the bound."""


class Hint(TypedDict):
    """A safest cell near the last move, without a flag if possible."""

    row: int
    col: int
    risk: float
    """The chance, from 0 to 1, that the cell is a mine."""
    because: list[tuple[int, int]]
    """The [row, col] of open numbers that alone prove the cell safe. Empty for a guess, and where
    the proof needs the total of mines."""
    steps: list[ProofStep]
    """Why the cell is safe. Empty for a guess, before the first reveal, and past the bound."""
    explanation: str
    """The hint in English. As on screen, its rows and columns count from 1."""


class HintedGame(Game):
    hint: Hint
