"""One seat in a match: its moves are sent as in solo play, and the others' progress is polled."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from minesweeper.engine.moves import Action
from minesweeper_app.terminal.game_client import Batch, GameOptions, GameView, Position, Refused
from minesweeper_app.terminal.game_state import GameState
from minesweeper_app.terminal.move_sender import MoveSender
from minesweeper_app.terminal.online.account import Account
from minesweeper_app.terminal.race.match import Match

POLL_S = 1.0


class RaceSession:
    def __init__(
        self, account: Account, match_id: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.account = account
        self.match: Match | None = None
        self.state = GameState(GameOptions(), clock)
        self.on_change: Callable[[], None] = lambda: None
        self._match_id = match_id
        self._clock = clock
        self._seen_at = 0.0
        self._work = asyncio.Event()
        self._idle = asyncio.Event()

    @property
    def pending(self) -> int:
        return len(self.state.pending)

    @property
    def seconds_to_start(self) -> float:
        since_ms = self.match.ms_since_start if self.match else 0
        return max(0, -since_ms / 1000 - (self._clock() - self._seen_at))

    def play(self, intent: Action, at: Position) -> None:
        if self.match and self.match.status == "playing":
            self.state.play(intent, at)
            self._idle.clear()
            self._work.set()
            self.on_change()

    async def wait_until_idle(self) -> None:
        await self._idle.wait()

    async def run(self) -> None:
        await self.account.sign_in()
        self._apply(await self._post("join"))
        self.account.connection.retry_forever = True
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._poll())
                tasks.create_task(self._send_moves())
        except* Refused as refusals:
            raise refusals.exceptions[0] from None

    async def request(self, action: str, body: Any = None) -> None:
        """`start`, `leave` or `rematch`."""
        try:
            match = await self._post(action, body)
        except Refused as refusal:
            self.state.notice = str(refusal)
            return
        if match.id != self._match_id:
            self._match_id, self.match = match.id, None
            self.state = GameState(GameOptions(), self._clock)
        self._apply(match)

    async def replays(self) -> bytes:
        """Of every seat, as JSON."""
        return (await self.account.request("GET", f"{self._path}/replays")).content

    async def _post(self, action: str, body: Any = None) -> Match:
        return await self.account.read(Match, "POST", f"{self._path}/{action}", json=body)

    @property
    def _path(self) -> str:
        return f"/v1/matches/{quote(self._match_id, safe='')}"

    async def _read(self) -> None:
        match = await self.account.read(Match, "GET", self._path)
        if match.me is None:
            # This route ignores an expired token, where any other would have it renewed.
            await self.account.request("GET", "/v1/me")
        self._apply(match)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(min(POLL_S, self.seconds_to_start or POLL_S))
            await self._read()

    async def _send_moves(self) -> None:
        while True:
            state = self.state
            try:
                await MoveSender(state, partial(self._send, state), self.on_change).run(self._work)
            except Refused as refusal:
                state.pending.clear()
                state.notice = str(refusal)
                with suppress(Refused):
                    await self._read()
            if not self.pending:
                self._work.clear()
                self._idle.set()
                await self._work.wait()

    async def _send(self, state: GameState, batch: Batch) -> GameView:
        path = f"{self._path}/moves"
        try:
            self._apply(await self.account.read(Match, "POST", path, json=batch.body, batch=batch))
        except Refused as refusal:
            if refusal.code == "version_conflict":
                await self._read()
                refusal.game = state.game
            raise
        return state.game

    def _apply(self, match: Match) -> None:
        """A poll and a move's reply can arrive out of order."""
        known = self.match
        is_newer = known is None or (match.revision, match.now) >= (known.revision, known.now)
        if match.me and match.id == self._match_id and is_newer:
            self.match, self._seen_at = match, self._clock()
            self.state.confirm(match.as_game(match.me))
            if match.players[match.me.seat].state != "playing" or match.status == "cancelled":
                self.state.stop("")
        self.on_change()
