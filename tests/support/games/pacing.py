"""Playing a simulated game through a test Site's handlers, each request at its time."""

from itertools import groupby

from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS
from tests.support.games.scripts import Request
from tests.support.games.simulated_players import HONEST


def send(site, guest, start, requests, difficulty):
    """`start` is the game as the server will deal it. Returns the last reply."""
    site.next_seed = start.setup.seed
    guest.refresh()
    game, began = guest.start(difficulty=difficulty, mode=start.setup.mode), site.now
    for at_ms, moves in requests:
        site.now = began + at_ms
        game = guest.play(game, *moves)
        if game["result"]:
            break
    return game


def win_as_a_person(site, guest, time_ms, difficulty="intermediate", seed="a person"):
    """A simulated mouse player's win, stretched to exactly `time_ms`, in about thirty requests."""
    start = Game.seeded(PRESETS[difficulty], seed)
    moves = HONEST["mouse"].win_from(start).moves
    moves = [move._replace(t_ms=move.t_ms * time_ms // moves[-1].t_ms) for move in moves]
    batches = [list(b) for _, b in groupby(moves, lambda move: -(-move.t_ms * 30 // time_ms))]
    game = send(site, guest, start, [Request(b[-1].t_ms, b) for b in batches], difficulty)
    assert (game["status"], game["result"]["time_ms"]) == ("won", time_ms)
    return game
