"""Playing from the board's text alone, as a client must."""

import math
import random
import time
from functools import partial
from itertools import product


def safe_cells(board):
    """The hidden cells that the open numbers prove safe, singly or in pairs."""
    clues = set()
    for row, col in product(range(len(board)), range(len(board[0]))):
        if board[row][col].isdigit():
            rows = range(max(row - 1, 0), min(row + 2, len(board)))
            cols = range(max(col - 1, 0), min(col + 2, len(board[0])))
            hidden = frozenset((r, c) for r, c in product(rows, cols) if board[r][c] in "#F")
            clues.add((hidden, int(board[row][col])))
    while True:
        clues = {clue for clue in clues if clue[0]}
        safe, mines = set(), set()
        for (these, many), (those, few) in product(clues, {*clues, (frozenset(), 0)}):
            if many - few == len(these - those):
                mines |= these - those
                safe |= those - these
        safe |= {cell for cells, count in clues if not count for cell in cells}
        if safe or not mines:
            return sorted(safe)
        clues = {(cells - mines, count - len(cells & mines)) for cells, count in clues}


def ranked_win(guest):
    """A Beginner win at a person's pace, in real time: one cell after another, and unevenly."""
    chance = random.Random(0)
    for _ in range(20):
        game, here = guest.start(mode="no_guess"), (4, 4)
        safe = [here]
        while safe:
            here = min(safe, key=partial(math.dist, here))
            game = guest.play(game, ("reveal", *here))
            if safe := game["status"] == "playing" and safe_cells(game["board"]):
                # The first look at the board outlasts the time under which a win is held.
                time.sleep(2.1 if game["moves_count"] == 1 else chance.choice((0.1, 0.2, 0.5)))
        if game["status"] == "won" and game["result"]["ranked"]:
            return game
    raise AssertionError(f"no ranked win in 20 games; the last ended with {game['result']}")
