"""One run's games. The player never waits: moves queue behind the request in flight."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from minesweeper.engine.moves import Action
from minesweeper_app.terminal.game_client import GameClient, GameOptions, Position, Refused
from minesweeper_app.terminal.round import Round

LARGEST_BATCH = 100


class Playing(Protocol):
    """What the screen needs of a session, solo or in a match."""

    on_change: Callable[[], None]

    @property
    def round(self) -> Round: ...

    @property
    def unsent(self) -> int: ...

    def play(self, intent: Action, at: Position) -> None: ...

    async def settled(self) -> None: ...


class PlaySession:
    def __init__(
        self,
        client: GameClient,
        wanted: GameOptions | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """With nothing `wanted`, any unfinished game is resumed."""
        self.client = client
        first = wanted or GameOptions()
        self.choice = first._replace(seed=None, layout=None, daily=False)
        """What the next new game will be."""
        self.connected = False
        self.on_change: Callable[[], None] = lambda: None
        self._wanted = wanted
        self._clock = clock
        # A round that the player has left stays until its last moves, perhaps a win, are sent.
        self._rounds = deque([Round(first, clock)])
        self._work = asyncio.Event()
        self._idle = asyncio.Event()

    @property
    def round(self) -> Round:
        return self._rounds[-1]

    @property
    def unsent(self) -> int:
        return sum(len(round_.unsent) for round_ in self._rounds)

    def play(self, intent: Action, at: Position) -> None:
        if self.connected:
            self.round.play(intent, at)
            self._wake()

    def new_game(self, choice: GameOptions) -> None:
        if not (choice.seed or choice.layout):
            self.choice = choice
        now = self.round
        untouched = not (now.over or now.running or now.mines_left != now.game.mines)
        if self.connected and not (untouched and now.game.is_a(choice)):
            self._rounds.append(Round(choice, self._clock))
            self._wake()

    def ask_for_hint(self) -> None:
        if self.connected and not self.round.over:
            self.round.wants_hint = True
            self._wake()

    async def settled(self) -> None:
        """Wait until all that the player has done is confirmed."""
        await self._idle.wait()

    async def connect(self) -> None:
        if game := await self.client.connect(self._wanted):
            if not game.practice:
                self.choice = GameOptions(game.difficulty, game.size, game.mode)
            self.round.confirm(game)
            if game.version and not game.result:
                self.round.notice = "Resumed your unfinished game."
        self.connected = True

    async def run(self) -> None:
        """Send what the player does, until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                self.on_change()
                oldest = self._rounds[0]
                left = oldest is not self.round
                if not (oldest.game.id or oldest.broken) and (oldest.unsent or not left):
                    await self._start(oldest)
                elif oldest.unsent:
                    await self._send(oldest)
                elif left:
                    await self._leave(oldest)
                elif oldest.wants_hint:
                    await self._hint(oldest)
                elif oldest.game.result and not oldest.followed_up:
                    # Beside the loop, so that neither delays the next game.
                    oldest.followed_up = True
                    tasks.create_task(self._find_verdict(oldest))
                    if not oldest.game.result.unranked_reasons:
                        tasks.create_task(self._find_rank(oldest))
                else:
                    self._work.clear()
                    self._idle.set()
                    await self._work.wait()

    def _wake(self) -> None:
        self._idle.clear()
        self._work.set()
        self.on_change()

    async def _start(self, round_: Round) -> None:
        try:
            round_.confirm(await self.client.start(round_.choice))
        except Refused as refusal:
            round_.give_up(f"Cannot start this game: {refusal}")

    async def _send(self, round_: Round) -> None:
        batch = round_.unsent[:LARGEST_BATCH]
        try:
            round_.confirm(await self.client.send(round_.game, batch), len(batch))
        except Refused as refusal:
            if refusal.game and refusal.game.version != round_.game.version:
                # It was played elsewhere too. Moves set and never toggle, so ours still apply.
                round_.confirm(refusal.game)
            elif refusal.code == "deal_failed":
                round_.take_back_first_reveal("No board without a guess starts there. Try again.")
            elif refusal.code == "not_found":
                round_.give_up("This game has expired or was abandoned. Press n for a new one.")
            else:
                round_.give_up(f"This game cannot go on: {refusal}")

    async def _leave(self, round_: Round) -> None:
        # A game that broke off is left alone: it may yet be resumed.
        if round_.game.id and not round_.over:
            with suppress(Refused):
                await self.client.abandon(round_.game)
        self._rounds.popleft()

    async def _hint(self, round_: Round) -> None:
        try:
            if not round_.over:
                game, advice = await self.client.hint(round_.game)
                round_.confirm(game)
                # A move made meanwhile may have outdated it.
                round_.assisted, round_.advice = True, None if round_.unsent else advice
        except Refused as refusal:
            if refusal.game:
                round_.confirm(refusal.game)
            round_.notice = f"No hint: {refusal}"
        round_.wants_hint = False

    async def _find_verdict(self, round_: Round) -> None:
        with suppress(Refused):
            # Offline, the client holds only the newest game.
            if round_ is self.round:
                round_.advice = await self.client.verdict(round_.game)
        self.on_change()

    async def _find_rank(self, round_: Round) -> None:
        with suppress(Refused):
            round_.rank = await self.client.rank(round_.game)
        round_.awaits_rank = False
        self.on_change()
