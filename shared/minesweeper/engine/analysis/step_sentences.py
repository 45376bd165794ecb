"""A step of a proof in words, for a client that lights its numbers and cells."""

from __future__ import annotations

from minesweeper.engine.analysis.deductions import Deduction, Position
from minesweeper.engine.grid import Cells

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def step_sentence(position: Position, step: Deduction, known: Cells) -> str:
    """`known` is what the earlier steps settled. Counts are in words, to tell them from numbers."""
    if step.by_total:
        return _from_total(position, step, known)
    count = step.numbers.bit_count()
    if count == 1:
        return _from_one(position, step, known)
    if count == 2:
        return _from_two(position, step, known)
    return (
        f"Take these {_count(count, 'number')} together. "
        f"Every way to place mines that fits them all {_outcome(position, step.cells)}."
    )


def _from_one(position: Position, step: Deduction, known: Cells) -> str:
    around = position.around(step.numbers)
    value, cells = position.mines_in(around), step.cells
    if not value:
        return f"This 0 touches no mine, so its hidden {_neighbours_are(cells)} safe."
    if not position.mines_in(cells):
        mines = "its mine" if value == 1 else f"its {_count(value, 'mine')}"
        return f"This {value} has {mines}, so its other {_neighbours_are(cells)} safe."
    touches = f"touches only {_count(value, 'hidden cell')}"
    if safe := (around & known).bit_count() - position.mines_in(around & known):
        touches = f"{touches} besides the safe {'one' if safe == 1 else 'ones'}"
    outcome = {1: "that is a mine", 2: "both are mines"}.get(value, "they are all mines")
    return f"This {value} {touches}, so {outcome}."


def _from_two(position: Position, step: Deduction, known: Cells) -> str:
    def cells_of(number: Cells) -> Cells:
        return position.around(number) & ~known

    first = step.numbers & -step.numbers
    # `one` needs more mines than `other`, or as many in fewer cells.
    one, other = sorted(
        (first, step.numbers ^ first),
        key=lambda it: (-position.mines_in(cells_of(it)), cells_of(it).bit_count()),
    )
    introduced, name, other_name = _names(position, one, other)
    mines, safe = cells_of(one) & step.cells, cells_of(other) & step.cells
    lacking = position.mines_in(cells_of(one))
    more = "more " if position.mines_in(position.around(one) & known) else ""
    needs = f"The {introduced} needs {_count(lacking, f'{more}mine')}"
    rest = f"the {other_name} all that it needs, so its remaining {_neighbours_are(safe)} safe."
    if not mines:
        return (
            f"{needs}, and every cell that could hold {'it' if lacking == 1 else 'them'} "
            f"also touches the {other_name}. That gives {rest}"
        )
    room = _WORDS[position.mines_in(cells_of(other))]
    text = (
        f"{needs}, but the {other_name} allows only {room} in the cells that they share. "
        f"So the {name}'s remaining {_neighbours_are(mines)} "
        f"{'a mine' if mines.bit_count() == 1 else 'mines'}."
    )
    return f"{text} The shared cells then give {rest}" if safe else text


def _from_total(position: Position, step: Deduction, known: Cells) -> str:
    total = position.total_mines
    left = total - position.mines_in(known)
    if not left:
        found = "The board's only mine is" if total == 1 else f"All {total} mines are"
        return f"{found} found, so every other hidden cell is safe."
    start = f"The board has {_count(total, 'mine')}"
    if left < total:
        start = f"Of the board's {total} mines, {_count(left)} {'is' if left == 1 else 'are'} left"
    if not step.numbers:
        return f"{start}, with only {_count(left, 'cell')} to be in, so each of those is a mine."
    count = step.numbers.bit_count()
    numbers = f"these {_count(count, 'number')}"
    if count == 1:
        numbers = f"this {position.mines_in(position.around(step.numbers))}"
    elsewhere = position.hidden & ~known & ~position.around(step.numbers)
    if step.cells == elsewhere and not position.mines_in(elsewhere):
        return (
            f"{start}. {'It' if left == 1 else 'They'} must {'all ' * (left > 2)}be next to "
            f"{numbers}, so every hidden cell elsewhere is safe"
            f"{', except the mines already found' if left < total else ''}."
        )
    return (
        f"{start}. Every way to place exactly {_count(left, 'mine')} that fits {numbers} "
        f"{_outcome(position, step.cells)}."
    )


def _names(position: Position, one: Cells, other: Cells) -> tuple[str, str, str]:
    """For `one` at first and later, and for `other`. Never left or right: boards get turned."""
    value, other_value = (position.mines_in(position.around(it)) for it in (one, other))
    if value != other_value:
        return str(value), str(value), str(other_value)
    [at] = position.grid.positions(one)
    return f"{value} at {cell_name(*at)}", f"first {value}", f"other {value}"


def cell_name(row: int, col: int) -> str:
    return f"row {row + 1}, column {col + 1}"


def _outcome(position: Position, cells: Cells) -> str:
    mines = position.mines_in(cells)
    safe = cells.bit_count() - mines
    parts = []
    if mines:
        parts.append(f"puts {'a mine' if mines == 1 else 'mines'} in the same {_cells(mines)}")
    if safe:
        parts.append(f"leaves the same {_cells(safe)} safe")
    return " and ".join(parts)


def _cells(count: int) -> str:
    return "cell" if count == 1 else _count(count, "cell")


def _neighbours_are(cells: Cells) -> str:
    return "neighbour is" if cells.bit_count() == 1 else "neighbours are"


def _count(count: int, noun: str = "") -> str:
    word = _WORDS[count] if count < len(_WORDS) else str(count)
    return f"{word} {noun}{'s' * (count != 1)}" if noun else word
