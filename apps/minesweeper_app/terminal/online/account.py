"""Authenticated requests as the user's guest. A refused access token is refreshed."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx
from pydantic import BaseModel, Field

from minesweeper_app.terminal.game_client import Refused
from minesweeper_app.terminal.online.connection import Connection, Model
from minesweeper_app.terminal.online.token_store import TokenStore


class PlayerName(BaseModel):
    id: str
    name: str


class _Session(BaseModel):
    player: PlayerName
    access_token: str = Field(pattern="^[!-~]+$")
    refresh_token: str


class _Profile(BaseModel):
    banned: bool = False
    name_locked: bool = False


class Account:
    def __init__(
        self, connection: Connection, token_store: TokenStore, name: str | None = None
    ) -> None:
        self.name = ""
        self.connection = connection
        self._token_store = token_store
        self._wanted_name = name
        self._session: _Session | None = None
        self._renewing = asyncio.Lock()
        self.warning = ""

    @property
    def notice(self) -> str:
        return self.connection.notice or self.warning

    async def sign_in(self) -> None:
        try:
            tokens = self._token_store.refresh_tokens()
        except OSError as error:
            raise Refused(
                f"cannot read {self._token_store.path}: {error.strerror or error}"
            ) from None
        await self._sign_in(tokens)
        if self._wanted_name not in (None, self.name):
            reply = await self.request("PATCH", "/v1/me", json={"name": self._wanted_name})
            self.name = self.connection.read(reply, PlayerName).name

    async def sanction(self) -> str:
        """In a word or two; usually empty."""
        me = await self.read(_Profile, "GET", "/v1/me")
        return "banned" if me.banned else "renamed by a moderator" if me.name_locked else ""

    async def read(self, model: type[Model], method: str, path: str, **options: Any) -> Model:
        return self.connection.read(await self.request(method, path, **options), model)

    async def request(
        self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any
    ) -> httpx.Response:
        session = self._session or await self._sign_in([])
        refusals = 0
        while True:
            bearer = {"Authorization": f"Bearer {session.access_token}", **(headers or {})}
            try:
                return await self.connection.request(method, path, headers=bearer, **options)
            except Refused as refusal:
                if refusal.code != "unauthorized" or (
                    refusals and not self.connection.retry_forever
                ):
                    raise
            # After a change of signing key, even a renewed token may be refused for some minutes.
            if refusals:
                self.connection.notice = "The site is busy. Your moves are queued; trying again."
                await self.connection.sleep(min(refusals / 2, 3))
            refusals += 1
            session = await self._renew(session)

    async def _renew(self, session: _Session) -> _Session:
        """Overlapping requests are refused together, and must not each make a new guest."""
        async with self._renewing:
            if self._session and self._session is not session:
                return self._session
            tokens = [session.refresh_token]
            with suppress(OSError):
                tokens += self._token_store.refresh_tokens()
            return await self._sign_in(list(dict.fromkeys(tokens)))

    async def _sign_in(self, refresh_tokens: Sequence[str]) -> _Session:
        reply = await self._refresh(refresh_tokens)
        if reply is None:
            reply = await self.connection.request(
                "POST", "/v1/players", json={"name": self._wanted_name}
            )
            if refresh_tokens:
                self.warning = "The server no longer knows your guest, so you play as a new one."
        self._session = self.connection.read(reply, _Session)
        self.name = self._session.player.name
        try:
            self._token_store.save(self._session.refresh_token)
        except OSError as error:
            self.warning = f"Your guest cannot be kept for next time: {error}"
        return self._session

    async def _refresh(self, refresh_tokens: Sequence[str]) -> httpx.Response | None:
        for token in refresh_tokens:
            try:
                body = {"refresh_token": token}
                return await self.connection.request("POST", "/v1/tokens", json=body)
            except Refused as refusal:
                if refusal.code != "unauthorized":
                    raise
        return None
