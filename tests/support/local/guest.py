"""A guest who plays against a local server over HTTP."""

import httpx

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty

SEED = "a known seed"


class Clock:
    def __init__(self, now=1_800_000_000_000):
        self.now = now

    def __call__(self):
        return self.now


class Guest:
    def __init__(self, url, refresh_token=None, name="Ada"):
        self.http = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=120)
        if refresh_token:
            self.session = self.call("POST", "/v1/tokens", refresh_token=refresh_token)
        else:
            self.session = self.call("POST", "/v1/players", name=name)
        self.http.headers["Authorization"] = f"Bearer {self.session['access_token']}"

    def send(self, method, path, **body):
        """Sends it again after a 503, as a client should."""
        for _ in range(20):
            reply = self.http.request(method, path, json=body or None)
            if reply.status_code != 503:
                break
        return reply

    def call(self, method, path, **body):
        reply = self.send(method, path, **body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def start(self, **order):
        return self.call("POST", "/v1/games", **order)

    def resume(self, game):
        return self.call("GET", f"/v1/games/{game['id']}")

    def move(self, game, action, *cells):
        moves = [{"action": action, "row": row, "col": col} for row, col in cells]
        return self.call(
            "POST", f"/v1/games/{game['id']}/moves", version=game["version"], moves=moves
        )

    def win(self, clock, time_ms=30_000):
        """A ranked Beginner win, on a server whose every seed is SEED."""
        game = self.move(self.start(), "reveal", (4, 4))
        clock.now += time_ms
        game = self.move(game, "reveal", *cells_left(SEED))
        assert game["result"]["ranked"], game["result"]
        return game

    def board(self):
        entries = self.call("GET", "/v1/leaderboards/beginner")["entries"]
        return [(entry["player"]["name"], entry["time_ms"]) for entry in entries]

    def played(self):
        return sum(line["played"] for line in self.call("GET", "/v1/me")["stats"])


def cells_left(seed):
    """The reveals that win a Beginner game that was begun in the middle."""
    start = Game.seeded(PRESETS[Difficulty.BEGINNER], seed)
    board, cells = start.play(Move(Action.REVEAL, 4, 4), 0).board, []
    for cell in board.grid.positions(board.grid.everywhere ^ board.mines):
        if (after := board.reveal(board.grid.at(*cell))) != board:
            board = after
            cells.append(cell)
    return cells
