"""Games run by a server, through its public API alone."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import httpx
from pydantic import BaseModel, Field

from minesweeper.engine.moves import Move
from minesweeper.engine.rules import Difficulty
from minesweeper_app.terminal.game_client import GameOptions, GameView, RankSummary, Refused
from minesweeper_app.terminal.online.connection import Connection
from minesweeper_app.terminal.online.guests import Guests

# Leaderboards follow a win within a few seconds.
_WAITS_FOR_RANK_S = (0.2, 0.3, 0.5, 1, 2, 4, 8)


class _Player(BaseModel):
    name: str


class _Session(BaseModel):
    player: _Player
    access_token: str = Field(pattern="^[!-~]+$")
    refresh_token: str


class _Games(BaseModel):
    games: list[GameView]


class _Entry(BaseModel):
    rank: int
    time_ms: int
    game_id: str


class _Leaderboard(BaseModel):
    total: int
    me: _Entry | None


class Online:
    def __init__(self, connection: Connection, guests: Guests, name: str | None = None) -> None:
        self.label = ""
        self._connection = connection
        self._guests = guests
        self._name = name
        self._session: _Session | None = None
        self._warning = ""

    @property
    def notice(self) -> str:
        return self._connection.trouble or self._warning

    async def connect(self, wanted: GameOptions | None) -> GameView | None:
        try:
            tokens = self._guests.refresh_tokens()
        except OSError as error:
            raise Refused(f"cannot read {self._guests.path}: {error.strerror or error}") from None
        await self._sign_in(tokens)
        if self._name not in (None, self.label):
            reply = await self._ask("PATCH", "/v1/me", json={"name": self._name})
            self.label = self._connection.read(reply, _Player).name
        game = await self._unfinished(wanted)
        self._connection.retry_forever = True
        return game

    async def start(self, choice: GameOptions) -> GameView:
        body: dict[str, Any] = {"layout": choice.layout}
        if not choice.layout:
            custom = choice.difficulty == Difficulty.CUSTOM
            body = choice.size._asdict() if custom else {"difficulty": choice.difficulty}
            body |= {"mode": choice.mode, "seed": choice.seed}
        key = {"Idempotency-Key": secrets.token_urlsafe(16)}
        reply = await self._ask("POST", "/v1/games", json=body, headers=key)
        return self._connection.read(reply, GameView)

    async def send(self, game: GameView, moves: Sequence[Move]) -> GameView:
        body = {"version": game.version, "moves": [move._asdict() for move in moves]}
        reply = await self._ask("POST", f"{_path(game.id)}/moves", json=body)
        return self._connection.read(reply, GameView)

    async def abandon(self, game: GameView) -> None:
        # It may have been played on elsewhere, and the player agreed only to what they saw.
        current = self._connection.read(await self._ask("GET", _path(game.id)), GameView)
        if current.version == game.version:
            await self._ask("DELETE", _path(game.id))
        elif current.result is None:
            self._warning = "Your last game has moves from another device, so it was kept."

    async def rank(self, game: GameView) -> RankSummary | None:
        path = f"/v1/leaderboards/{quote(game.difficulty, safe='')}/me"
        for wait in _WAITS_FOR_RANK_S:
            await self._connection.sleep(wait)
            reply = await self._ask("GET", path, params={"mode": game.mode, "around": 0})
            board = self._connection.read(reply, _Leaderboard)
            if (me := board.me) and game.result and me.time_ms <= game.result.time_ms:
                return RankSummary(me.rank, board.total, me.time_ms, me.game_id == game.id)
        return None

    async def close(self) -> None:
        await self._connection.close()

    async def _unfinished(self, wanted: GameOptions | None) -> GameView | None:
        reply = await self._ask("GET", "/v1/games", params={"status": "playing"})
        games = self._connection.read(reply, _Games).games
        fitting = [game for game in games if wanted is None or game.is_a(wanted)]
        for listed in sorted(fitting, key=lambda game: game.started_at is None):
            # The list can lag behind the game itself.
            try:
                game = self._connection.read(await self._ask("GET", _path(listed.id)), GameView)
            except Refused as refusal:
                if refusal.code != "not_found":
                    raise
            else:
                if game.result is None:
                    return game
        return None

    async def _ask(
        self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any
    ) -> httpx.Response:
        session = self._session or await self._sign_in([])
        refusals = 0
        while True:
            bearer = {"Authorization": f"Bearer {session.access_token}", **(headers or {})}
            try:
                return await self._connection.request(method, path, headers=bearer, **options)
            except Refused as refusal:
                if refusal.code != "unauthorized" or (
                    refusals and not self._connection.retry_forever
                ):
                    raise
            # After a change of signing key, even a renewed token may be refused for some minutes.
            if refusals:
                self._connection.trouble = (
                    "The server is busy. Your moves are queued; trying again."
                )
                await self._connection.sleep(min(refusals / 2, 3))
            refusals += 1
            tokens = [session.refresh_token]
            with suppress(OSError):
                tokens += self._guests.refresh_tokens()
            session = await self._sign_in(list(dict.fromkeys(tokens)))

    async def _sign_in(self, refresh_tokens: Sequence[str]) -> _Session:
        reply = await self._refresh(refresh_tokens)
        if reply is None:
            reply = await self._connection.request("POST", "/v1/players", json={"name": self._name})
            if refresh_tokens:
                self._warning = "The server no longer knows your guest, so you play as a new one."
        self._session = self._connection.read(reply, _Session)
        self.label = self._session.player.name
        try:
            self._guests.keep(self._session.refresh_token)
        except OSError as error:
            self._warning = f"Your guest cannot be kept for next time: {error}"
        return self._session

    async def _refresh(self, refresh_tokens: Sequence[str]) -> httpx.Response | None:
        for token in refresh_tokens:
            try:
                body = {"refresh_token": token}
                return await self._connection.request("POST", "/v1/tokens", json=body)
            except Refused as refusal:
                if refusal.code != "unauthorized":
                    raise
        return None


def _path(game_id: str) -> str:
    return f"/v1/games/{quote(game_id, safe='')}"
