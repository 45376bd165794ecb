"""Sending a board's moves, solo or in a match: each at once, with all that are still unanswered."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress

from minesweeper_app.terminal.game_client import Batch, GameView, Refused
from minesweeper_app.terminal.game_state import GameState

MAX_BATCH = 100
MAX_IN_FLIGHT = 4

Send = Callable[[Batch], Coroutine[None, None, GameView]]


class MoveSender:
    def __init__(self, state: GameState, send: Send, on_change: Callable[[], None]) -> None:
        self._state = state
        self._send = send
        self._on_change = on_change
        self._after = state.game.moves_count
        """The place in the log of the oldest pending move."""
        self._requests: list[tuple[Batch, asyncio.Task[GameView]]] = []
        """Oldest first. Each carries all the pending moves of those before it."""

    async def run(self, wake: asyncio.Event) -> None:
        """Until no move is pending. Set `wake` after each new one. Raises Refused."""
        try:
            while self._state.pending:
                wake.clear()
                if batch := self._next_batch():
                    request = asyncio.create_task(self._send(batch))
                    request.add_done_callback(lambda _: wake.set())
                    self._requests.append((batch, request))
                await wake.wait()
                while ended := [it for it in self._requests if it[1].done()]:
                    self._requests.remove(ended[0])
                    self._take_reply(*ended[0])
                    self._on_change()
        finally:
            self._cancel(up_to=None)

    def _next_batch(self) -> Batch | None:
        batch = Batch(self._after, self._state.pending[:MAX_BATCH])
        if self._requests:
            newest, _ = self._requests[-1]
            # A request that is backing off is not joined by more, which would fail alike.
            if newest.end == batch.end or newest.failed or len(self._requests) == MAX_IN_FLIGHT:
                return None
            newest.superseded = True
        return batch

    def _take_reply(self, batch: Batch, request: asyncio.Task[GameView]) -> None:
        try:
            self._confirm(request.result(), batch.end)
        except Refused as refusal:
            if refusal.game is None:
                if batch.superseded:
                    return
                raise
            # It was played elsewhere too. Moves set and never toggle, so the rest still apply.
            if refusal.game.moves_count < batch.after:
                # The server was restored from a backup, and is right all the same.
                self._state.game = refusal.game
            self._confirm(refusal.game, batch.after + refusal.matched)
            self._cancel(up_to=None)
        if not self._requests:
            # All that was sent is answered, so any further moves in the log are another device's.
            self._after = self._state.game.moves_count

    def _confirm(self, game: GameView, end: int) -> None:
        """The log has our moves up to the place `end`."""
        self._state.confirm(game, max(0, end - self._after))
        self._after = max(self._after, end)
        self._cancel(up_to=end)

    def _cancel(self, up_to: int | None) -> None:
        for batch, request in list(self._requests):
            if up_to is None or batch.end <= up_to:
                self._requests.remove((batch, request))
                if not request.cancel():
                    # Taken, or asyncio would print a refusal that no longer matters.
                    with suppress(Refused):
                        request.result()
