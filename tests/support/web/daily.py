"""Playing the daily challenge in a browser test."""

import random

from playwright.sync_api import expect

from tests.support.local.server import eventually

DAY_MS = 86_400_000


def safe_cells(world, game_id):
    """Reveals that win the game from where it stands."""
    board, cells = world.games()[game_id].board, []
    grid = board.grid
    for cell in [*grid.positions(board.zeros), *grid.positions(grid.everywhere)]:
        if not grid.at(*cell) & (board.opened | board.mines):
            board = board.reveal(grid.at(*cell))
            cells.append(cell)
    return cells


def a_mine(world, game_id):
    board = world.games()[game_id].board
    return board.grid.positions(board.mines)[0]


def renewed(world, session):
    return world.call("POST", "/tokens", refresh_token=session["refresh_token"])


def reveal_unevenly(world, session, game, cells):
    """At a pace that the review takes for a person's: about 1.2 s a click."""
    chance, t_ms, moves = random.Random(1), 0, []
    for row, col in cells:
        t_ms += chance.randint(600, 1800)
        moves.append({"action": "reveal", "row": row, "col": col, "t_ms": t_ms})
    for start in range(0, len(moves), 100):
        batch = {"version": game["version"], "moves": moves[start : start + 100]}
        game = world.call("POST", f"/games/{game['id']}/moves", session, **batch)
    return game


def win_with_a_click(tab, world, game_id, seconds=200):
    """All but the last move go through the API."""
    world.skipped_ms += seconds * 1000
    session = renewed(world, tab.session())
    *others, last = safe_cells(world, game_id)
    reveal_unevenly(world, session, world.call("GET", f"/games/{game_id}", session), others)
    tab.page.reload()
    assert tab.settle() == game_id
    tab.cell(*last).click()


def win_daily(world, session, seconds=120):
    """Through the API."""
    session = renewed(world, session)
    game = world.call("POST", "/daily", session)
    world.skipped_ms += seconds * 1000
    game = reveal_unevenly(world, session, game, safe_cells(world, game["id"]))
    if game["result"]["ranked"]:
        path = f"/daily/leaderboard/me?on={game['daily']}"
        eventually(lambda: world.call("GET", path, session)["me"])
    return game


def press_start(tab):
    """Gives the game's id, once its board is up."""
    tab.button("Start").click()
    expect(tab.page.locator("#daily-name")).to_be_visible()
    return tab.settle()
