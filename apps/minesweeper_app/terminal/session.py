"""A series of solo games. The player never waits: each move is sent at once."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from minesweeper.engine.moves import Action
from minesweeper.engine.rules import Difficulty
from minesweeper_app.terminal.game_client import GameClient, GameOptions, Position, Refused
from minesweeper_app.terminal.game_state import GameState
from minesweeper_app.terminal.move_sender import MoveSender


class Session(Protocol):
    """What the screen needs of a session, solo or in a match."""

    on_change: Callable[[], None]

    @property
    def state(self) -> GameState: ...

    @property
    def pending(self) -> int: ...

    def play(self, intent: Action, at: Position) -> None: ...

    async def wait_until_idle(self) -> None: ...


class SoloSession:
    def __init__(
        self,
        client: GameClient,
        wanted: GameOptions | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """With nothing `wanted`, any unfinished game is resumed."""
        self.client = client
        first = wanted or GameOptions()
        self.options = first._replace(seed=None, layout=None, daily=False)
        """What the next new game will be."""
        self.connected = False
        self.on_change: Callable[[], None] = lambda: None
        self._wanted = wanted
        self._clock = clock
        # A game that the player has left stays until its last moves, perhaps a win, are sent.
        self._states = deque([GameState(first, clock)])
        self._work = asyncio.Event()
        self._idle = asyncio.Event()
        self._hint_request: asyncio.Task[None] | None = None

    @property
    def state(self) -> GameState:
        return self._states[-1]

    @property
    def pending(self) -> int:
        return sum(len(state.pending) for state in self._states)

    def play(self, intent: Action, at: Position) -> None:
        if self.connected:
            self.state.play(intent, at)
            self._wake()

    def new_game(self, options: GameOptions) -> None:
        if not (options.seed or options.layout):
            self.options = options
        current = self.state
        untouched = not (
            current.over or current.running or current.mines_left != current.game.mines
        )
        if self.connected and not (untouched and current.game.matches(options)):
            self._states.append(GameState(options, self._clock))
            self._wake()

    def ask_for_hint(self) -> None:
        if self.connected and not self.state.over:
            self.state.wants_hint = True
            self._wake()

    async def wait_until_idle(self) -> None:
        """Wait until all that the player has done is confirmed."""
        await self._idle.wait()

    async def connect(self) -> None:
        if game := await self.client.connect(self._wanted):
            if not game.practice:
                self.options = GameOptions(game.difficulty, game.size, game.mode)
            self.state.confirm(game)
            if game.version and not game.result:
                self.state.notice = "Resumed your unfinished game."
        self.connected = True

    async def run(self) -> None:
        """Send what the player does, until cancelled."""
        following = None
        async with asyncio.TaskGroup() as tasks:
            while True:
                self.on_change()
                oldest = self._states[0]
                left = oldest is not self.state
                if not (oldest.game.id or oldest.stopped) and (oldest.pending or not left):
                    await self._start(oldest)
                elif oldest.pending:
                    await self._send(oldest)
                elif left:
                    if following:
                        following.cancel()
                    await self._leave(oldest)
                elif oldest.wants_hint and not self._hint_request:
                    # In the background, so that no click waits for it.
                    oldest.wants_hint = False
                    self._hint_request = tasks.create_task(self._hint(oldest))
                elif oldest.game.result and not oldest.result_handled:
                    # In the background, so that neither delays the next game.
                    oldest.result_handled = True
                    tasks.create_task(self._find_verdict(oldest))
                    following = tasks.create_task(self._follow_result(oldest))
                else:
                    self._work.clear()
                    if not self._hint_request:
                        self._idle.set()
                    await self._work.wait()

    def _wake(self) -> None:
        self._idle.clear()
        self._work.set()
        self.on_change()

    async def _start(self, state: GameState) -> None:
        try:
            state.confirm(await self.client.start(state.options))
        except Refused as refusal:
            state.stop(f"Cannot start this game: {refusal}")

    async def _send(self, state: GameState) -> None:
        sender = MoveSender(state, partial(self.client.send, state.game), self.on_change)
        try:
            await sender.run(self._work)
        except Refused as refusal:
            if refusal.code == "deal_failed":
                state.undo_first_reveal("No board without a guess starts there. Try again.")
            elif refusal.code == "not_found":
                state.stop("This game has expired or was abandoned. Press n for a new one.")
            else:
                state.stop(f"This game cannot go on: {refusal}")

    async def _leave(self, state: GameState) -> None:
        # A game that stopped on an error is left alone: it may yet be resumed.
        if state.game.id and not state.over:
            if self._hint_request:
                # A hint raises the version, which abandoning must name.
                await self._hint_request
            with suppress(Refused):
                await self.client.abandon(state.game)
        self._states.popleft()

    async def _hint(self, state: GameState) -> None:
        """A move that is made meanwhile outdates the hint, and its refusal too."""
        asked_about = state.game
        try:
            if not state.over:
                game, advice = await self.client.hint(asked_about)
                if state.moves_count == asked_about.moves_count:
                    state.advice, state.wants_hint = advice, False
                state.confirm(game)
        except Refused as refusal:
            if state.moves_count == asked_about.moves_count:
                state.notice, state.wants_hint = f"No hint: {refusal}", False
            if refusal.game:
                state.confirm(refusal.game)
        self._hint_request = None
        self._wake()

    async def _find_verdict(self, state: GameState) -> None:
        with suppress(Refused):
            # Offline, the client holds only the newest game.
            if state is self.state:
                state.advice = await self.client.verdict(state.game)
        self.on_change()

    async def _follow_result(self, state: GameState) -> None:
        await self._find_rank(state)
        if state.game.status != "won" or state.game.difficulty == Difficulty.CUSTOM:
            return
        with suppress(Refused):
            async for stored in self.client.follow(state.game):
                if stored.result != state.game.result:
                    state.game, state.rank, state.awaits_rank = stored, None, True
                    self.on_change()
                    await self._find_rank(state)

    async def _find_rank(self, state: GameState) -> None:
        if not state.game.result or state.game.result.unranked_reasons:
            return
        with suppress(Refused):
            state.rank = await self.client.rank(state.game)
        state.awaits_rank = False
        self.on_change()
