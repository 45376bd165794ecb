"""Playing the daily challenge on a test Site."""

from minesweeper.storage.games import games
from tests.support.api.client import expect


def start_daily(guest, status=201):
    guest.refresh()
    return expect(guest.post("/v1/daily"), status)


def today(guest):
    guest.refresh()
    return expect(guest.get("/v1/daily"))


def _board(site, game):
    return games.load(site.backend.db, game["id"]).game.board


def finish_daily(site, guest, game, time_ms=60_000):
    """Wins it `time_ms` from now, in one batch."""
    board, moves = _board(site, game), []
    grid = board.grid
    for cell in [*grid.positions(board.zeros), *grid.positions(grid.everywhere)]:
        if not grid.at(*cell) & (board.opened | board.mines):
            board = board.reveal(grid.at(*cell))
            moves.append(("reveal", *cell))
    site.now += time_ms
    guest.refresh()
    return guest.play(game, *moves)


def win_daily(site, guest, time_ms=60_000):
    return finish_daily(site, guest, start_daily(guest), time_ms)


def lose_daily(site, guest):
    game = start_daily(guest)
    board = _board(site, game)
    return guest.play(game, ("reveal", *board.grid.positions(board.mines)[0]))
