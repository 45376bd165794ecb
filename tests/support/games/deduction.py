"""Playing from the board's text alone, as a client must."""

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


def try_to_win(guest, **order):
    """The game once deduction runs out: won, or still playing."""
    game = guest.play(guest.start(**order), ("reveal", 4, 4))
    while game["status"] == "playing" and (safe := safe_cells(game["board"])):
        game = guest.play(game, *[("reveal", *cell) for cell in safe])
    return game


def ranked_win(guest):
    """Review flags a program's win unless the board is easy, so this may take a few games."""
    for _ in range(60):
        game = try_to_win(guest, mode="no_guess")
        if game["status"] == "won" and game["result"]["ranked"]:
            return game
    raise AssertionError("no ranked win in 60 games")
