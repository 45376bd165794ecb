"""One seat in a match: its moves are sent as in solo play, and the others' progress is polled."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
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
# For this long after its end a match may well get its ratings or a rematch, and is polled slowly.
WATCH_AFTER_END_S = 300
SLOWER_AFTER_END = 3


class RaceSession:
    def __init__(
        self, account: Account, match_id: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.account = account
        self.match: Match | None = None
        self.state = GameState(GameOptions(), clock)
        self.on_change: Callable[[], None] = lambda: None
        self.uncounted = 0
        """Moves that reached the server only after the match had ended."""
        self._match_id = match_id
        self._clock = clock
        self._seen_at = 0.0
        self._made = 0
        self._leaving = False
        self._work = asyncio.Event()
        self._changed = asyncio.Event()
        self._idle = asyncio.Event()

    @property
    def pending(self) -> int:
        return len(self.state.pending)

    @property
    def seconds_to_start(self) -> float:
        return max(0, self.seconds_until(self.match.starts_at)) if self.match else 0

    @property
    def time_is_up(self) -> bool:
        """Known without the server, which may be out of reach."""
        ends_at = self.match.ends_at if self.match else None
        return ends_at is not None and self.seconds_until(ends_at) <= 0

    def seconds_until(self, instant: datetime | None) -> float:
        """By the server's clock. Negative once it has passed, and 0 if there is no such instant."""
        if not (instant and self.match):
            return 0
        return (instant - self.match.now).total_seconds() - (self._clock() - self._seen_at)

    def play(self, intent: Action, at: Position) -> None:
        if self.match and self.match.status == "playing" and not self.time_is_up:
            self.state.play(intent, at)
            self._made = max(self._made, self.state.moves_count)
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
        """`start`, `remove`, `leave` or `rematch`."""
        self._leaving = action == "leave"
        try:
            match = await self._post(action, body)
        except Refused as refusal:
            self.state.notice = str(refusal)
            return
        if match.id != self._match_id:
            self._match_id, self.match = match.id, None
            self.state = GameState(GameOptions(), self._clock)
            self._made = 0
        self.state.notice = ""
        self._apply(match)

    async def replays(self) -> bytes:
        """Of every seat, as JSON."""
        return (await self.account.request("GET", f"{self._path}/replays")).content

    async def _post(self, action: str, body: Any = None) -> Match:
        path, match = self._path, self.match
        # A cancelled rematch is asked for again from the match before it.
        if action == "rematch" and match and match.status == "cancelled" and match.previous_id:
            path = _path_of(match.previous_id)
        return await self.account.read(Match, "POST", f"{path}/{action}", json=body)

    @property
    def _path(self) -> str:
        return _path_of(self._match_id)

    async def _read(self) -> None:
        match = await self.account.read(Match, "GET", self._path)
        known = self.match
        own_id = known.own_id if known and known.id == match.id and not self._leaving else None
        if own_id and not any(it.player and it.player.id == own_id for it in match.players):
            removed = own_id in match.removed_ids
            raise Refused(
                "The host has removed you from this race."
                if removed
                else "You no longer have a seat in this race."
            )
        if match.me is None:
            # This route ignores an expired token, where any other would have it renewed.
            await self.account.request("GET", "/v1/me")
        self._apply(match)

    async def _poll(self) -> None:
        while True:
            self._changed.clear()
            if (gap_s := self._poll_gap_s()) is None:
                await self._changed.wait()
            else:
                await asyncio.sleep(gap_s)
                await self._read()

    def _poll_gap_s(self) -> float | None:
        """None once nothing more is to be expected of this match."""
        match = self.match
        if match is None or match.ended_at is None:
            return min(POLL_S, self.seconds_to_start or POLL_S)
        old = -self.seconds_until(match.ended_at) > WATCH_AFTER_END_S
        return None if old or match.status == "cancelled" else POLL_S * SLOWER_AFTER_END

    async def _send_moves(self) -> None:
        while True:
            state = self.state
            try:
                await MoveSender(state, partial(self._send, state), self.on_change).run(self._work)
            except Refused as refusal:
                state.pending.clear()
                # The result will say what did not count.
                state.notice = "" if refusal.code == "match_over" else str(refusal)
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
            if known and known.status != match.status:
                self.state.notice = ""
            self.match, self._seen_at = match, self._clock()
            self.state.confirm(match.as_game(match.me))
            still_in = match.players[match.me.seat].state == "playing"
            if not still_in or match.status == "cancelled":
                self.state.stop("")
            late = self._made - match.me.moves_count
            self.uncounted = max(0, late) if still_in and match.result else 0
            self._changed.set()
        self.on_change()


def _path_of(match_id: str) -> str:
    return f"/v1/matches/{quote(match_id, safe='')}"
