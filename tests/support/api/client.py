"""A player at the public API, over any httpx client."""

import time

import httpx

from minesweeper.engine.board import Board
from minesweeper.engine.dealing import deal
from minesweeper.engine.grid import Grid
from minesweeper.engine.rules import Mode, Size
from tests.support.games.recordings import Play, encoded, evf

#   * . . *      F###
#   . . . .  ->  1111   after a reveal at the bottom and a flag
#   . . . .      0000
TWO_MINES = ["*..*", "....", "...."]
# For a new game, by route.
GOOD_BODIES = {
    "revoke": {"refresh_token": "revoked already"},
    "import_recording": {"data": encoded(evf(Play()))},
    "hint": {"version": 0},
    "share": {"shared": True},
    "answer_puzzle": {"row": 0, "col": 0},
    "rename": {"name": "Eve"},
    "reveal": {"version": 0, "row": 0, "col": 0},
    "flag": {"version": 0, "row": 0, "col": 0},
    "moves": {"version": 0, "moves": [{"action": "reveal", "row": 0, "col": 0}]},
}


def expect(response, status=200):
    assert response.status_code == status, f"{response.status_code} {response.text}"
    return response.json() if response.content else None


def refused(response, status, code):
    problem = expect(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert (problem["status"], problem["code"]) == (status, code), problem
    assert problem["title"]
    assert problem["detail"]
    return problem


def invalid(response):
    """The message for each refused field."""
    errors = refused(response, 422, "invalid_request")["errors"]
    return {error["field"]: error["message"] for error in errors}


def as_json(move):
    """From (action, row, col) or (action, row, col, t_ms)."""
    return dict(zip(("action", "row", "col", "t_ms"), move, strict=False))


def clearing(game, seed, first=(0, 0)):
    """The reveals that win a game dealt from this seed."""
    size = Size(game["rows"], game["cols"], game["mines"])
    grid = Grid.of(size.rows, size.cols)
    board = Board(grid, deal(size, Mode(game["mode"]), seed, *first))
    moves = []
    for cell in [first, *grid.positions(board.zeros), *grid.positions(grid.everywhere)]:
        if not grid.at(*cell) & (board.opened | board.mines):
            board = board.reveal(grid.at(*cell))
            moves.append(("reveal", *cell))
    return moves


class Retrying(httpx.HTTPTransport):
    """Sends a request again after a 429, a 503 or the gateway's own 5xx, as a client should."""

    def handle_request(self, request):
        for _ in range(20):
            response = super().handle_request(request)
            # A throttled Lambda can reach us as the gateway's 500, which is no problem document.
            ours = response.headers.get("content-type") == "application/problem+json"
            if response.status_code not in (429, 503) and (ours or not response.is_server_error):
                break
            response.read()
            time.sleep(min(int(response.headers.get("retry-after", 1)), 5))
        return response


class Guest:
    def __init__(self, http, name=None, session=None):
        self.http = http
        self.session = session or expect(http.post("/v1/players", json={"name": name}), 201)
        self.id = self.session["player"]["id"]

    @property
    def headers(self):
        return {"authorization": f"Bearer {self.session['access_token']}"}

    def request(self, method, path, *, headers=(), **options):
        return self.http.request(method, path, headers=self.headers | dict(headers), **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def delete(self, path):
        return self.request("DELETE", path)

    def refresh(self):
        body = {"refresh_token": self.session["refresh_token"]}
        self.session = expect(self.http.post("/v1/tokens", json=body))

    def start(self, **order):
        return expect(self.post("/v1/games", **order), 201)

    def resume(self, game):
        return expect(self.get(f"/v1/games/{game['id']}"))

    def send(self, game, *moves):
        path = f"/v1/games/{game['id']}/moves"
        return self.post(path, version=game["version"], moves=[as_json(move) for move in moves])

    def send_after(self, game, after, *moves):
        """To a game or a match."""
        path = f"/v1/{'matches' if 'seats' in game else 'games'}/{game['id']}/moves"
        return self.post(path, after=after, moves=[as_json(move) for move in moves])

    def follow(self, player):
        return self.post("/v1/me/following", player_id=player.id)

    def followed_ids(self):
        return {player["id"] for player in expect(self.get("/v1/me/following"))["players"]}

    def play(self, game, *moves):
        for start in range(0, len(moves), 100):
            game = expect(self.send(game, *moves[start : start + 100]))
        return game

    def pages(self, path, field, **params):
        """Everything in a list, page after page."""
        found, cursor = [], {}
        while True:
            page = expect(self.get(path, **params, **cursor))
            found += page[field]
            if page["cursor"] is None:
                return found
            cursor = {"cursor": page["cursor"]}

    def games(self, status="playing", **params):
        return self.pages("/v1/games", "games", status=status, **params)

    def stats(self):
        stats = expect(self.get("/v1/me"))["stats"]
        return {(s["difficulty"], s["mode"]): (s["played"], s["won"], s["best_ms"]) for s in stats}
