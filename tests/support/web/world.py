"""The server's side of a browser test: what it has stored, and other players."""

import httpx

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.games import games
from tests.support.api.client import clearing
from tests.support.local.server import eventually

SEED = "web-1"

# One click at the bottom opens all but the top row; the row under it reads 111121.
SMALL = ["*..*.*", "......", "......", "......"]
UNDER_THE_TOP = ("111121", "000000", "000000")


def opened(difficulty=Difficulty.BEGINNER, at=(4, 4)):
    """The game that the server deals from SEED, after its first click."""
    return Game.seeded(PRESETS[difficulty], SEED).play(Move(Action.REVEAL, *at), 0)


def winning_clicks(difficulty=Difficulty.BEGINNER, at=(4, 4)):
    """The fewest reveals that win it, the first one included."""
    game = PRESETS[difficulty]._asdict() | {"mode": "classic"}
    return [(row, col) for _, row, col in clearing(game, SEED, at)]


def mine_cells(difficulty=Difficulty.BEGINNER, at=(4, 4)):
    board = opened(difficulty, at).board
    return board.grid.positions(board.mines)


class World:
    server = None
    skipped_ms = 0
    """How far the server's clock is ahead."""

    def __init__(self):
        self.http = httpx.Client(timeout=60, trust_env=False, verify=False)

    def games(self):
        return {stored.id: stored.game for stored in games.scan(self.server.backend.db)}

    def moves(self, game_id):
        return [f"{action} {row},{col}" for action, row, col, _ in self.games()[game_id].moves]

    def call(self, method, path, session=None, **body):
        headers = {"Authorization": f"Bearer {session['access_token']}"} if session else {}
        url = f"{self.server.url}/v1{path}"
        reply = self.http.request(method, url, headers=headers, json=body or None)
        reply.raise_for_status()
        return reply.json() if reply.content else None

    def guest(self, name):
        return self.call("POST", "/players", name=name)

    def reveal(self, session, game, cells, gap_ms=400):
        first = game["moves_count"]
        moves = [
            {"action": "reveal", "row": row, "col": col, "t_ms": (first + index) * gap_ms}
            for index, (row, col) in enumerate(cells)
        ]
        path = f"/games/{game['id']}/moves"
        return self.call("POST", path, session, version=game["version"], moves=moves)

    def win(self, session, seconds):
        """A ranked Beginner win that takes a little over `seconds`."""
        first, *others = winning_clicks()
        game = self.reveal(session, self.call("POST", "/games", session), [first])
        self.skipped_ms += seconds * 1000
        game = self.reveal(session, game, others)
        assert game["result"]["ranked"]
        return game

    def await_leaders(self, count, period="all"):
        path = f"/leaderboards/beginner?period={period}"
        eventually(lambda: self.call("GET", path)["total"] == count)
