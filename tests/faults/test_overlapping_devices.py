"""Two devices play one board through the terminal's sender, over a network that loses, repeats and
reorders, while storage fails and requests race. The log must equal the clicks."""

import asyncio
import random
from collections import Counter

import pytest

from minesweeper.engine.moves import Action, Move
from minesweeper.storage.games import games
from minesweeper.storage.matches import matches
from minesweeper_app.terminal.game_client import GameOptions, GameView, Refused
from minesweeper_app.terminal.game_state import GameState
from minesweeper_app.terminal.move_sender import MAX_IN_FLIGHT, MoveSender
from minesweeper_app.terminal.race.match import Match
from tests.support.api.faults import WRITES, faulty_site
from tests.support.api.matches import begin

CLICKS = 120


def view(shown):
    if "seats" not in shown:
        return GameView.model_validate(shown)
    match = Match.model_validate(shown)
    return match.as_game(match.me)


class Device:
    def __init__(self, model, cells):
        self.model, self.cells = model, cells
        self.state = GameState(GameOptions(), lambda: 0)
        self.state.confirm(view(model.shown))
        self.clicks, self.awaited, self.drawn = [], {}, []
        self.wake = asyncio.Event()

    def click(self, rng):
        """On few cells, so that equal moves follow each other and many change nothing."""
        move = Move(
            rng.choice([Action.FLAG, Action.UNFLAG, Action.REVEAL]), *rng.choice(self.cells)
        )
        self.clicks.append(move[:3])
        self.state.pending.append(move)
        self.wake.set()

    async def run(self):
        while True:
            await MoveSender(self.state, self.send, self.draw).run(self.wake)
            self.wake.clear()
            await self.wake.wait()

    def draw(self):
        self.drawn.append(self.state.game.moves_count)

    async def send(self, batch):
        self.awaited[batch] = answer = asyncio.get_running_loop().create_future()
        assert len(self.awaited) <= MAX_IN_FLIGHT
        self.model.requests.append((batch, answer))
        try:
            return await answer
        finally:
            del self.awaited[batch]

    def retry(self):
        self.model.requests += [it for it in self.awaited.items() if not it[0].superseded]


class Model:
    def __init__(self, kind, seed):
        self.site, self.faults = site, _ = faulty_site(seed, attempts=2)
        self.rng, self.ada = random.Random(seed), site.guest("Ada")
        self.in_match = kind == "match"
        if self.in_match:
            self.shown = begin(site, self.ada, site.guest("Bob"), difficulty="intermediate")
        else:
            self.shown = self.ada.play(self.ada.start(difficulty="expert"), ("reveal", 8, 8))
        self.path = f"/v1/{'matches' if self.in_match else 'games'}/{self.shown['id']}"
        board = self.stored_game().board
        safe = board.grid.positions(board.grid.everywhere ^ board.mines ^ board.opened)
        self.devices = [Device(self, safe[:3]), Device(self, safe[-3:])]
        self.requests, self.replies, self.seen = [], [], Counter()
        self.faults.choose = self.meddle

    def stored_game(self):
        if self.in_match:
            return matches.load(self.site.backend.db, self.shown["id"]).match.seats[0].game
        return games.load(self.site.backend.db, self.shown["id"]).game

    def meddle(self, operation, request):
        if operation in WRITES and self.requests and self.rng.random() < 0.4:
            self.seen["race"] += 1
            with self.site.tap.muted():
                self.serve()
        faulted = self.rng.random() < 0.15
        return self.rng.choice(self.faults.possible(operation, request)) if faulted else None

    def take(self, bag):
        """Any one of them, unless the network loses it."""
        taken = bag.pop(self.rng.randrange(len(bag))) if bag else None
        return taken if self.rng.random() > 0.15 else None

    def serve(self):
        if not (taken := self.take(self.requests)):
            return
        batch, answer = taken
        if self.rng.random() < 0.15:
            self.requests.append(taken)
        self.site.now += 7
        reply = self.ada.post(f"{self.path}/moves", **batch.body)
        body = reply.json()
        self.seen[body.get("code", "ok")] += 1
        self.seen["partly known"] += 0 < body.get("applied", 0) < len(batch.moves)
        self.seen["all known"] += body.get("applied") == 0
        self.seen["conflict after some"] += body.get("matched", 0) > 0
        if reply.status_code != 503:
            self.replies.append((answer, body))

    def answer(self):
        answer, body = self.take(self.replies) or (None, None)
        if answer is None or answer.done():
            return
        if "code" not in body:
            answer.set_result(view(body))
        else:
            game = view(body.get("match") or body["game"])
            answer.set_exception(Refused(body["detail"], body["code"], game, body["matched"]))

    def click(self):
        if sum(len(device.clicks) for device in self.devices) < CLICKS:
            self.rng.choices(self.devices, [3, 1])[0].click(self.rng)

    def retry(self):
        self.rng.choice(self.devices).retry()

    def hint(self):
        if not self.in_match:
            version = self.rng.choice(self.devices).state.game.version
            self.ada.post(f"{self.path}/hint", version=version)

    async def run(self):
        tasks = [asyncio.create_task(device.run()) for device in self.devices]
        weights = {self.click: 12, self.serve: 20, self.answer: 24, self.retry: 4, self.hint: 1}
        for step in self.rng.choices(list(weights), list(weights.values()), k=5000):
            step()
            for _ in range(6):
                await asyncio.sleep(0)
            clicks = sum(len(device.clicks) for device in self.devices)
            if clicks == CLICKS and not any(device.state.pending for device in self.devices):
                break
        # What is still on its way arrives after all.
        while self.requests:
            self.serve()
        self.faults.stop()
        for task in tasks:
            assert task.cancel(), task.exception()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["game", "match"])
def test_the_log_equals_the_clicks(kind, seed):
    model = Model(kind, seed)
    asyncio.run(model.run())

    log = [move[:3] for move in model.stored_game().moves[1:]]
    assert len(log) == CLICKS
    for device in model.devices:
        assert [move for move in log if move[1:] in device.cells] == device.clicks
        assert device.drawn == sorted(device.drawn)
    met = {"race", "partly known", "all known", "conflict after some", "unavailable"}
    assert met <= set(+model.seen), model.seen
    assert {"lost_reply", "timeout", "throttle"} <= set(model.faults.injected)
