"""Races in browser tests: a tab's board and socket, and opponents who play through the API."""

import json
import re
from itertools import chain

from playwright.sync_api import expect

from minesweeper.engine.match import COUNTDOWN_MS
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Difficulty
from minesweeper.service.matches.seats import deal_from
from tests.support.web.page import Tab
from tests.support.web.world import SEED


def race_board(difficulty="beginner"):
    """The mines of every match that is dealt from SEED, and reveals that clear it."""
    game, clicks = deal_from(Difficulty(difficulty), SEED), []
    grid, mines = game.board.grid, game.board.mines
    while not game.finished:
        clicks.append(grid.positions(grid.everywhere & ~(mines | game.board.opened))[0])
        game = game.play(Move(Action.REVEAL, *clicks[-1]), 0)
    return grid.positions(mines), clicks


class Racer(Tab):
    def __init__(self, tab):
        super().__init__(tab.page, tab.url)

    def cell(self, row, col):
        return self.page.locator(f"#race-board > :nth-child({row + 1}) > :nth-child({col + 1})")

    def match_id(self):
        self.until("() => location.hash.startsWith('#/race/')")
        return self.page.evaluate("location.hash").split("/")[2].split("?")[0]

    def reaches(self, phase):
        expect(self.page.locator(".arena")).to_have_attribute("data-phase", phase)

    def says(self, text):
        expect(self.page.locator(".race-panel")).to_contain_text(text)

    def standings(self):
        return self.page.locator(".standings li")

    def unanswered(self):
        """The moves that are kept on the device."""
        return self.page.evaluate(
            """Object.keys(localStorage).filter((key) => key.startsWith("minesweeper.match."))
                .map((key) => JSON.parse(localStorage[key]))
                .flatMap(({batch, queue}) => [...(batch?.moves ?? []), ...queue]).length"""
        )

    def catch_up(self):
        """Have it read the match, and so notice that the server's clock has skipped."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def skip_countdown(self, world):
        # On a busy machine it may already have run out.
        self.reaches(re.compile("countdown|playing"))
        world.skipped_ms += COUNTDOWN_MS
        self.catch_up()
        self.reaches("playing")


class Wire:
    """A tab's WebSocket, which a test can break."""

    def __init__(self, tab, state="open"):
        self.state = state
        """`open`, `blocked`, `deaf` (its replies are lost) or `throttled` (by a gateway)."""
        self.sent = []
        self._routes = []
        tab.page.route_web_socket("**/v1/socket", self._connect)

    def _connect(self, route):
        if self.state == "blocked":
            route.close()
            return
        server = route.connect_to_server()
        self._routes.append((route, server))

        def up(text):
            self.sent.append(json.loads(text))
            if self.state == "throttled":
                route.send(json.dumps({"message": "Too Many Requests"}))
            else:
                server.send(text)

        route.on_message(up)
        server.on_message(lambda text: self.state == "deaf" or route.send(text))

    def cut(self):
        self.state = "blocked"
        while self._routes:
            for end in self._routes.pop():
                end.close()

    def moves(self):
        """Each once, however many messages carried it."""
        bodies = [message["body"] for message in self.sent if "after" in message.get("body", ())]
        places = (enumerate(body["moves"], body["after"]) for body in bodies)
        return list(dict(chain.from_iterable(places)).values())


class Opponent:
    def __init__(self, world, name="Rival"):
        self.world = world
        self.session = world.guest(name)

    def post(self, path, **body):
        return self.world.call("POST", f"/matches{path}", self.session, **body)

    def reveal(self, match_id, cells):
        version = self.world.call("GET", f"/matches/{match_id}", self.session)["me"]["version"]
        moves = [{"action": "reveal", "row": row, "col": col} for row, col in cells]
        return self.post(f"/{match_id}/moves", version=version, moves=moves)


def stored_moves(world, match_id, player_id):
    """Of a match that has ended, without the centre."""
    replays = world.call("GET", f"/matches/{match_id}/replays")["replays"]
    (replay,) = (one for one in replays if one["player"]["id"] == player_id)
    return [(move["action"], move["row"], move["col"]) for move in replay["moves"][1:]]
