"""Playing matches at the public API."""

from minesweeper.engine.match import COUNTDOWN_MS, opening_game
from minesweeper.engine.rules import Difficulty
from tests.support.api.client import as_json, clearing, expect

# On Beginner, so few clicks clear it that the review passes any time over a second. Its centre
# leaves enough to play, so a match is dealt from this very seed.
SEED = "race-35"
WARM_UP = {"version": 0, "moves": [], "warm_up": True}


def path(match, action=""):
    return f"/v1/matches/{match['id']}/{action}".rstrip("/")


def read(guest, match):
    return expect(guest.get(path(match)))


def act(guest, match, action):
    return expect(guest.post(path(match, action)))


def create(guest, **order):
    return expect(guest.post("/v1/matches", **order), 201)


def quick(guest, **order):
    return expect(guest.post("/v1/matches/quick", **order))


def send(guest, match, *moves, version=None):
    if version is None:
        version = read(guest, match)["me"]["version"]
    return guest.post(path(match, "moves"), version=version, moves=[as_json(m) for m in moves])


def play(guest, match, *moves):
    for start in range(0, len(moves), 100):
        played = expect(send(guest, match, *moves[start : start + 100]))
    return played


def safe_moves(match, seed=SEED):
    """The reveals that clear the board, after the centre."""
    centre = (match["rows"] // 2, match["cols"] // 2)
    return clearing(match | {"mode": "no_guess"}, seed, centre)[1:]


def mine_cells(match, seed=SEED):
    board = opening_game(Difficulty(match["difficulty"]), seed).board
    return board.grid.positions(board.mines)


def a_mine(match, seed=SEED):
    return ("reveal", *mine_cells(match, seed)[0])


def begin(site, host, *others, seed=SEED, **order):
    """A private match of these players, one second after its start."""
    site.next_seed = seed
    match = create(host, seats=1 + len(others), **order)
    for guest in others:
        act(guest, match, "join")
    site.now += COUNTDOWN_MS + 1000
    return read(host, match)


def duel(site, first, second, seed=SEED, **order):
    """A rated match, three seconds after its start."""
    site.next_seed = seed
    quick(first, **order)
    match = quick(second, **order)
    site.now += COUNTDOWN_MS + 3000
    return read(first, match)


def column(match, field):
    return [player[field] for player in match["players"]]


def ratings(guest):
    found = expect(guest.get("/v1/me"))["ratings"]
    return {it["difficulty"]: (it["rating"], it["matches"]) for it in found}


def ready_for(route, guest, other):
    """A match on which `guest` can call this route with success."""
    match = create(other if route.name == "join_match" else guest, seats=3)
    if route.name != "join_match":
        act(other, match, "join")
    if route.name in ("rematch", "match_replays"):
        act(guest, match, "start")
        act(other, match, "leave")
    return match
