"""Playing matches at the public API."""

import random

from minesweeper.engine.match import COUNTDOWN_MS, opening_game
from minesweeper.engine.rules import Difficulty
from minesweeper.service.matches.pairing import ANYONE_AFTER_MS
from minesweeper.storage.matches import ratings as stored_ratings
from tests.support.api.client import as_json, clearing, expect
from tests.support.api.site import ms
from tests.support.games.simulated_players import HONEST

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


def finish(site, host, *others, **order):
    """A private match that the host has won, as the others resigned."""
    match = begin(site, host, *others, **order)
    for guest in others:
        act(guest, match, "leave")
    return read(host, match)


def remove(host, match, guest):
    return host.post(path(match, "remove"), player_id=guest.id)


def duel(site, first, second, seed=SEED, **order):
    """A rated match, three seconds after its start."""
    site.next_seed = seed
    quick(first, **order)
    site.now += ANYONE_AFTER_MS
    match = quick(second, **order)
    site.now += COUNTDOWN_MS + 3000
    return read(first, match)


def flag_once(match, *guests):
    """A duel counts only if each player makes a move."""
    for guest in guests:
        play(guest, match, ("flag", *mine_cells(match)[0]))
    return match


def beat(site, winner, loser, **order):
    """A duel that the loser resigns after a move each. The worker has not rated it yet."""
    act(loser, match := flag_once(duel(site, winner, loser, **order), winner, loser), "leave")
    return read(winner, match)


def solve(site, winner, loser, time_ms=11_500):
    """An Intermediate duel, cleared at a simulated person's uneven pace in exactly this time."""
    match = flag_once(duel(site, winner, loser, difficulty="intermediate"), loser)
    start = opening_game(Difficulty.INTERMEDIATE, SEED)
    moves = HONEST["mouse"].moves_after(start, random.Random(1))
    began = site.now = ms(match["starts_at"])
    for version, move in enumerate(moves):
        site.now = began + move.t_ms * time_ms // moves[-1].t_ms
        match = expect(send(winner, match, (*move[:3], site.now - began), version=version))
    return match


def set_rating(site, guest, points, matches=5, difficulty="beginner", deviation=100):
    db, level = site.backend.db, Difficulty(difficulty)
    before = stored_ratings.load(db, guest.id, level)
    after = before._replace(mean=points, deviation=deviation, matches=matches)
    db.write(stored_ratings.put_rating(guest.id, level, before, after))


def ladder(guest, difficulty="beginner", **params):
    entries = guest.pages(f"/v1/ratings/{difficulty}", "entries", **params)
    return [(entry["player"]["name"], entry["rating"]) for entry in entries]


def standing(match):
    return match["rating_status"], match["rating_note"]


def column(match, field):
    return [player[field] for player in match["players"]]


def names(match):
    return [player and player["name"] for player in column(match, "player")]


def ratings(guest):
    found = expect(guest.get("/v1/me"))["ratings"]
    return {it["difficulty"]: (it["rating"], it["matches"]) for it in found}


def ready_for(route, guest, other):
    """A match on which `guest` can call this route with success."""
    match = create(other if route.name == "join_match" else guest, seats=3)
    if route.name != "join_match":
        act(other, match, "join")
    if route.name in ("rematch", "match_replays", "match_analysis", "inspect_match"):
        act(guest, match, "start")
        act(other, match, "leave")
    return match
