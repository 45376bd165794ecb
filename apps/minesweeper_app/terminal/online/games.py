"""Games run by a server."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

from minesweeper.engine.analysis.proofs import ProofStep
from minesweeper.engine.rules import Difficulty
from minesweeper_app.terminal.game_client import (
    Advice,
    Batch,
    GameOptions,
    GameView,
    Position,
    RankSummary,
    Refused,
)
from minesweeper_app.terminal.online.account import Account
from minesweeper_app.terminal.online.connection import Connection
from minesweeper_app.terminal.online.token_store import TokenStore

# Leaderboards follow a win within a few seconds.
_RANK_POLL_DELAYS_S = (0.2, 0.3, 0.5, 1, 2, 4, 8)
_RULING_POLL_DELAYS_S = tuple(4 * 2**power for power in range(12))


class _Games(BaseModel):
    games: list[GameView]


class _Entry(BaseModel):
    rank: int
    time_ms: int
    game_id: str


class _Leaderboard(BaseModel):
    total: int
    me: _Entry | None


class _Step(BaseModel):
    numbers: list[Position]
    mines: list[Position]
    safe: list[Position]
    by_total: bool
    text: str


class _Proved(BaseModel):
    explanation: str
    steps: list[_Step] = []

    @property
    def proof(self) -> list[ProofStep]:
        return [ProofStep(**dict(step)) for step in self.steps]


class _Hint(_Proved):
    row: int
    col: int
    because: list[Position]


class _HintedGame(GameView):
    hint: _Hint


class _Analysis(_Proved):
    safest: Position | None


class _Daily(BaseModel):
    played: bool
    game_id: str | None


class OnlineClient:
    def __init__(
        self, connection: Connection, token_store: TokenStore, name: str | None = None
    ) -> None:
        self.account = Account(connection, token_store, name)
        self._sanction = ""

    @property
    def label(self) -> str:
        return f"{self._sanction} · {self.account.name}" if self._sanction else self.account.name

    @property
    def notice(self) -> str:
        return self.account.notice

    async def connect(self, wanted: GameOptions | None) -> GameView | None:
        await self.account.sign_in()
        self._sanction = await self.account.sanction()
        game = await (self._daily() if wanted and wanted.daily else self._unfinished(wanted))
        self.account.connection.retry_forever = True
        return game

    async def start(self, options: GameOptions) -> GameView:
        if options.daily:
            return await self.account.read(GameView, "POST", "/v1/daily")
        body: dict[str, Any] = {"layout": options.layout}
        if not options.layout:
            custom = options.difficulty == Difficulty.CUSTOM
            body = options.size._asdict() if custom else {"difficulty": options.difficulty}
            body |= {"mode": options.mode, "seed": options.seed}
        key = {"Idempotency-Key": secrets.token_urlsafe(16)}
        return await self.account.read(GameView, "POST", "/v1/games", json=body, headers=key)

    async def send(self, game: GameView, batch: Batch) -> GameView:
        path = f"{_path(game.id)}/moves"
        return await self.account.read(GameView, "POST", path, json=batch.body, batch=batch)

    async def abandon(self, game: GameView) -> None:
        # It may have been played on elsewhere, and the player agreed only to what they saw.
        try:
            await self.account.request("DELETE", _path(game.id), params={"version": game.version})
        except Refused as refusal:
            if refusal.code != "version_conflict":
                raise
            self.account.warning = "Your last game has moves from another device, so it was kept."

    async def hint(self, game: GameView) -> tuple[GameView, Advice]:
        path, body = f"{_path(game.id)}/hint", {"version": game.version}
        hinted = await self.account.read(_HintedGame, "POST", path, json=body)
        hint = hinted.hint
        return hinted, Advice(hint.explanation, (hint.row, hint.col), hint.because, hint.proof)

    async def verdict(self, game: GameView) -> Advice:
        analysis = await self.account.read(_Analysis, "GET", f"{_path(game.id)}/analysis")
        return Advice(analysis.explanation, analysis.safest, steps=analysis.proof)

    async def replay(self, game: GameView) -> bytes:
        return (await self.account.request("GET", f"{_path(game.id)}/replay")).content

    async def rank(self, game: GameView) -> RankSummary | None:
        path = f"/v1/leaderboards/{quote(game.difficulty, safe='')}/me"
        query = {"mode": game.mode, "around": "0"}
        if game.daily:
            path, query = "/v1/daily/leaderboard/me", {"on": game.daily, "around": "0"}
        for wait in _RANK_POLL_DELAYS_S:
            await self.account.connection.sleep(wait)
            page = await self.account.read(_Leaderboard, "GET", path, params=query)
            if (me := page.me) and game.result and me.time_ms <= game.result.time_ms:
                return RankSummary(me.rank, page.total, me.time_ms, me.game_id == game.id)
        return None

    async def follow(self, game: GameView) -> AsyncIterator[GameView]:
        for wait in _RULING_POLL_DELAYS_S:
            await asyncio.sleep(wait)
            yield await self.account.read(GameView, "GET", _path(game.id))

    async def close(self) -> None:
        await self.account.connection.close()

    async def _daily(self) -> GameView | None:
        """Only reads, since starting would start the clock."""
        today = await self.account.read(_Daily, "GET", "/v1/daily")
        if today.game_id:
            return await self.account.read(GameView, "GET", _path(today.game_id))
        if today.played:
            raise Refused("You abandoned today's challenge. The next begins at midnight UTC.")
        return None

    async def _unfinished(self, wanted: GameOptions | None) -> GameView | None:
        games = (
            await self.account.read(_Games, "GET", "/v1/games", params={"status": "playing"})
        ).games
        matching = [game for game in games if wanted is None or game.matches(wanted)]
        for listed in sorted(matching, key=lambda game: game.started_at is None):
            # The list can lag behind the game itself.
            try:
                game = await self.account.read(GameView, "GET", _path(listed.id))
            except Refused as refusal:
                if refusal.code != "not_found":
                    raise
            else:
                if game.result is None:
                    return game
        return None


def _path(game_id: str) -> str:
    return f"/v1/games/{quote(game_id, safe='')}"
