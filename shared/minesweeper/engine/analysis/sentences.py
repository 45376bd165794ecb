"""Verdicts and hints in words, for every client. As on screen, rows and columns count from 1."""

from __future__ import annotations

from minesweeper.engine.analysis.hints import Hint
from minesweeper.engine.analysis.moves import Analysis, MoveKind
from minesweeper.engine.analysis.proofs import ProofStep
from minesweeper.engine.analysis.step_sentences import cell_name
from minesweeper.engine.game import Status


def verdict_sentence(analysis: Analysis) -> str:
    """How the game ended. A cell that it names is `analysis.safest`."""
    if analysis.status is not Status.LOST:
        return _survival_sentence(analysis)
    kind, risk, best_risk = analysis.moves[-1]
    if risk is None or best_risk is None:
        return "The last position has too many possible layouts to count."
    if kind is MoveKind.FIRST:
        # Not "nothing was safer": a client may have shown where this board was first opened.
        return f"The first click hit a mine: {percent(risk)}, with no number to go by."
    if analysis.safest is None:
        return f"A forced guess: {percent(risk)}, and nothing was safer."
    cell = cell_name(*analysis.safest)
    if kind is MoveKind.NEEDLESS_GUESS:
        return f"A needless guess: {percent(risk)}, while {cell} was certainly safe."
    if kind is MoveKind.MISTAKE:
        better = f"safest, at {percent(best_risk)}" if best_risk else "certainly safe"
        return f"A mistake: that move was certain to hit a mine, while {cell} was {better}."
    if percent(best_risk) == percent(risk):
        return f"A forced guess: {percent(risk)}, and {cell} was only slightly safer."
    return f"A forced guess: {percent(risk)}, but {cell} was safer, at {percent(best_risk)}."


def hint_sentence(hint: Hint) -> str:
    """For a client that marks the cell and `hint.because`."""
    cell = cell_name(hint.row, hint.col)
    if hint.risk:
        text = f"No cell is certainly safe; {cell} has the lowest risk, {percent(hint.risk)}."
    elif len(hint.because) == 1:
        text = f"{cell.capitalize()} is safe: the marked number proves it."
    elif hint.because:
        text = f"{cell.capitalize()} is safe: the {len(hint.because)} marked numbers prove it."
    elif hint.by_total:
        text = f"{cell.capitalize()} is safe: count the mines that are left."
    else:
        text = f"{cell.capitalize()} is certainly safe."
    return f"{text} Take your flag off it first." if hint.flagged else text


def step_with_cells(step: ProofStep) -> str:
    """For a reader who has no board on which its cells are marked."""
    named = {"Numbers": step.numbers, "Mines": step.mines, "Safe": step.safe}
    lists = [
        f"{name}: {'; '.join(cell_name(*at) for at in cells)}."
        for name, cells in named.items()
        if cells
    ]
    return f"{step.text} [{' '.join(lists)}]"


def answer_sentence(row: int, col: int, risk: float) -> str:
    """What could be known of the cell that a player named in a puzzle."""
    cell = cell_name(row, col).capitalize()
    if risk in (0, 1):
        return f"{cell} is certainly {'a mine' if risk else 'safe'}."
    return f"{cell} would be a guess: its chance of a mine is {percent(risk)}."


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    # Halves round up, as they do in the web client.
    return f"{int(chance * 100 + 0.5)}%"


def _survival_sentence(analysis: Analysis) -> str:
    end = "Won" if analysis.status is Status.WON else "Stopped short of the end"
    if analysis.count(MoveKind.COPIED):
        end = f"After taking over: {end.lower()}"
    if analysis.luck is None:
        return f"{end}, with some positions that have too many possible layouts to count."
    needless = analysis.count(MoveKind.NEEDLESS_GUESS)
    guesses = needless + analysis.count(MoveKind.FORCED_GUESS)
    if not guesses:
        return f"{end} without a guess."
    if guesses == 1:
        made = "1 needless guess" if needless else "1 forced guess"
    else:
        made = f"{guesses} guesses, {needless or 'none'} of them needless"
    return f"{end} with {made}: the chance of surviving was {percent(analysis.luck)}."
