"""Taking and answering puzzles over the API."""

import ms_toollib

from tests.support.api.client import expect


def take(guest, theme=None):
    return expect(guest.post("/v1/puzzles", theme=theme), 201)


def answer(guest, puzzle, cell):
    return guest.post(f"/v1/puzzles/{puzzle['id']}/answer", **cell_body(cell))


def cell_body(cell):
    return {"row": cell[0], "col": cell[1]}


def hidden_cells(puzzle):
    rows = enumerate(puzzle["board"])
    return [[row, col] for row, line in rows for col, shown in enumerate(line) if shown == "#"]


def safe_cells(puzzle):
    """By ms-toollib, from what the player is shown."""
    seen = [[10 if shown == "#" else int(shown) for shown in line] for line in puzzle["board"]]
    risks, _ = ms_toollib.cal_probability_onboard(seen, puzzle["mines"])
    return [[row, col] for row, col in hidden_cells(puzzle) if abs(risks[row][col]) < 1e-12]


def unsafe_cells(puzzle):
    safe = safe_cells(puzzle)
    return [cell for cell in hidden_cells(puzzle) if cell not in safe]
