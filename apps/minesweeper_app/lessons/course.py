"""What each lesson says, and its positions. After a change, run `make lessons`.

In a diagram, `o` is open and `O` is an open number that the text is about. `F` is a flagged mine.
The rest is hidden: `S` is to be opened, `M` is to be flagged, `.` is safe and `*` is a mine.
"""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Task(StrEnum):
    SOLVE = "solve"
    CHORD = "chord"
    """Cells open only by chords."""
    GUESS = "guess"
    """Nothing is safe, and any cell of the lowest risk is right."""


class Exercise(NamedTuple):
    diagram: str
    """Rows, parted by spaces."""
    text: str
    task: Task = Task.SOLVE


class Lesson(NamedTuple):
    id: str
    """Devices remember their progress by it."""
    title: str
    summary: str
    exercises: list[Exercise]


# fmt: off
COURSE = [
    Lesson("numbers", "What a number means", "A number counts the mines around it.", [
        Exercise("oooS. oFOS* oooS.",
                 "You win by opening every cell that hides no mine. A number counts the mines in "
                 "the eight cells around it. The marked 1 has its mine, under the flag, so its "
                 "other neighbours are safe."),
        Exercise("ooooo oFoFo ooOoo .SSS. *....",
                 "Corners count too. The marked 2 touches two flagged mines, so its other "
                 "neighbours are safe. A blank cell has no mine around it, so its neighbours "
                 "open by themselves."),
    ]),
    Lesson("flags", "Flags", "A number with just enough hidden cells has a mine in each.", [
        Exercise("oooo oOoo ooM. oo.*",
                 "The marked 1 touches only one hidden cell, so that is its mine. A flag is your "
                 "note of a mine, and keeps you from opening it."),
        Exercise("*...* .MMM. ooOoo ooooo",
                 "The marked 3 touches exactly three hidden cells, so each is a mine."),
        Exercise("oooo oOOo ooMS oo*.",
                 "One marked 1 shows where a mine is. The other touches that same mine, so its "
                 "other hidden neighbour is safe. Most of a game is these two steps."),
    ]),
    Lesson("chords", "Chords", "A chord opens all around a number whose mines are flagged.", [
        Exercise(".Sooo *SOFo .SSSo",
                 "The marked 1 has its flag. A chord on it opens all its other neighbours at "
                 "once.", Task.CHORD),
        Exercise("Oooo. oMOS* .SSS.",
                 "A chord trusts your flags, so be sure of them. Flag the mine of the 1 in the "
                 "corner, then chord on the other marked 1.", Task.CHORD),
    ]),
    Lesson("1-1", "The 1-1 pattern", "After a 1-1 from an edge, the third cell is safe.", [
        Exercise(".*.*. *.S*. OOooo ooooo",
                 "The 1 at the edge has its mine in one of two cells. The next 1 touches both, so "
                 "that is its mine too, and its third cell is safe."),
        Exercise(".*oo *.oo .Soo .*Oo *.Oo",
                 "Patterns work in every direction. Start from the marked 1 at the edge."),
    ]),
    Lesson("1-2", "The 1-2 pattern", "Beyond the 2 is a mine, and beyond the 1 is a safe cell.", [
        Exercise(".*.**. *S.*M. ooOOoo oooooo",
                 "The marked 1 and 2 share two cells, which hold at most one mine. So the 2's "
                 "third cell is a mine. Its other mine is shared, so the 1's third cell is safe."),
        Exercise("oo.* ooM. oO** oO.* ooS. oo**",
                 "The same on its side: a mine beyond the 2, and a safe cell beyond the 1."),
    ]),
    Lesson("1-2-1", "The 1-2-1 pattern", "The mines are beside the 1s.", [
        Exercise("*.**. SMSMS oOOOo ooooo",
                 "This is 1-2 twice, once from each side. So there is a mine beside each marked "
                 "1, and their other cells are safe."),
    ]),
    Lesson("1-2-2-1", "The 1-2-2-1 pattern", "The mines are beside the 2s.", [
        Exercise("*SSMMSS* ooOOOOoo oooooooo",
                 "Read 1-2 from each end. That puts a mine beside each marked 2, and leaves the "
                 "other cells of the marked 1s safe."),
    ]),
    Lesson("reduction", "Reduction", "Subtract the known mines, and look for a pattern.", [
        Exercise(".*.*. *.S*. OOooo Foooo",
                 "Each marked 2 touches a flag, so each lacks only one mine. That makes them a "
                 "1-1 at an edge."),
        Exercise(".*.**. *S.*M. ooOOoo ooFooo",
                 "The marked 2 and 3 both touch the flag. Count one less for each, and they are a "
                 "1-2."),
    ]),
    Lesson("total", "The total of mines", "Near the end, the counter is a clue too.", [
        Exercise("SS*Oo SS.oo",
                 "The counter says that one mine is left. It must touch the marked 1, so every "
                 "cell that does not is safe."),
        Exercise("SSOo SMoo OoFo oooo",
                 "Each marked 1 needs a mine, and only one is left. So it is in the cell that "
                 "both touch, and the other three are safe."),
    ]),
    Lesson("guessing", "When to guess", "Guess only when nothing is certain, at the lowest risk.", [
        Exercise("*oooOS* .oooFS.",
                 "The two cells at the far end are a coin toss. Before you guess, look everywhere "
                 "else: the marked 1 still proves two cells safe."),
        Exercise("*..*Oo ....oo",
                 "Now nothing is certain. Two mines are left. One is in the two cells by the "
                 "marked 1, and the other is somewhere in the remaining six.", Task.GUESS),
    ]),
]
# fmt: on
