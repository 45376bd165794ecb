"""Requests to the API, sent again until they are answered. The API makes that safe."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from minesweeper_app.terminal.game_client import GameView, Refused

Sleep = Callable[[float], Awaitable[None]]
Model = TypeVar("Model", bound=BaseModel)

_PASSING = (408, 429, 502, 503, 504)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_UNSEEN_FAILURES = 2
_IMPATIENT_TRIES = 4
_LONGEST_WAIT_S = 60


def api_url(typed: str) -> str:
    """One spelling for each server, since the guest is kept under it."""
    typed = typed.strip()
    try:
        url = httpx.URL(typed if "://" in typed else f"https://{typed}")
        valid = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        valid = False
    if not valid:
        raise ValueError(f"{typed!a} is not an address like http://127.0.0.1:8000")
    if "://" not in typed and url.host in _LOOPBACK:
        url = url.copy_with(scheme="http")
    return str(url.copy_with(query=None, fragment=None)).rstrip("/").removesuffix("/v1")


class _FieldError(BaseModel):
    field: str
    message: str


class _Problem(BaseModel):
    code: str
    detail: str
    errors: list[_FieldError] = []
    game: GameView | None = None


class Connection:
    def __init__(
        self,
        url: str,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        self.url = url
        self.sleep = sleep
        self.patient = False
        """Whether to try for ever. Off at first, so that a wrong address is reported."""
        self.trouble = ""
        self._http = httpx.AsyncClient(
            base_url=url,
            transport=transport,
            trust_env=httpx.URL(url).host not in _LOOPBACK,
            # A pause for thought should not cost a new handshake while the clock runs.
            limits=httpx.Limits(keepalive_expiry=120),
        )

    async def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """A successful reply, or Refused."""
        for tries in count(1):
            wait = min(0.05 * 2 ** min(tries, 10), 3) * random.uniform(0.5, 1)
            try:
                reply = await self._http.request(
                    method, path, timeout=min(3 * tries, 30), **options
                )
            except httpx.RequestError as error:
                cause, trouble = str(error) or "no reply in time", "No connection"
            else:
                # A 500 is worth a second try, but not an endless one.
                if reply.status_code not in _PASSING and (reply.status_code != 500 or tries > 2):
                    break
                cause, trouble = f"it answers {reply.status_code}", "The server is busy"
                wait = max(wait, _retry_after(reply))
            if not self.patient and (tries == _IMPATIENT_TRIES or wait == _LONGEST_WAIT_S):
                raise Refused(f"cannot reach {self.url}: {cause}")
            if tries > _UNSEEN_FAILURES or wait > 3:
                self.trouble = f"{trouble}. Your moves are kept; trying again."
            await self.sleep(wait)
        self.trouble = ""
        if reply.is_success:
            return reply
        problem = self.read(reply, _Problem)
        causes = "; ".join(f"{error.field} {error.message}" for error in problem.errors)
        raise Refused(causes or problem.detail, problem.code, problem.game)

    def read(self, reply: httpx.Response, model: type[Model]) -> Model:
        try:
            return model.model_validate_json(reply.content)
        except ValidationError:
            raise Refused(
                f"{self.url} does not answer as the Minesweeper API does (HTTP {reply.status_code})"
            ) from None

    async def close(self) -> None:
        await self._http.aclose()


def _retry_after(reply: httpx.Response) -> float:
    try:
        return min(int(reply.headers.get("retry-after", "")), _LONGEST_WAIT_S)
    except ValueError:
        return 0
