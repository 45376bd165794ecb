"""HTTP requests with retries, which the API makes safe."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from minesweeper_app.terminal.game_client import Batch, GameView, Refused

Sleep = Callable[[float], Awaitable[None]]
Model = TypeVar("Model", bound=BaseModel)

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_SILENT_FAILURES = 2
_CONNECT_ATTEMPTS = 4
_MAX_GAP_S = 1.5
# A site that has reached its daily limit answers 429 for hours.
_MAX_BUSY_GAP_S = 30
_MAX_BACKOFF_S = 60
_TIMEOUT_S = 12


def api_url(typed: str) -> str:
    """A normalized URL, since the guest's token is saved under it."""
    typed = typed.strip()
    try:
        url = httpx.URL(typed if "://" in typed else f"https://{typed}")
        valid = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        valid = False
    if not valid:
        raise ValueError(f"{typed!a} is not an address like http://127.0.0.1:8000")
    if "://" not in typed and url.host in LOOPBACK:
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
    matched: int = 0


class Connection:
    def __init__(
        self,
        url: str,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Sleep = asyncio.sleep,
        resend_after_s: float = 1.5,
    ) -> None:
        self._resend_after_s = resend_after_s
        self.url = url
        self.sleep = sleep
        self.retry_forever = False
        """Off at first, so that a wrong address is reported."""
        self.notice = ""
        self._http = httpx.AsyncClient(
            base_url=url,
            transport=transport,
            trust_env=httpx.URL(url).host not in LOOPBACK,
            # A pause for thought should not cost a new handshake while the clock runs.
            limits=httpx.Limits(keepalive_expiry=120),
        )

    async def request(
        self, method: str, path: str, batch: Batch | None = None, **options: Any
    ) -> httpx.Response:
        """A successful reply, or Refused. `batch` is the moves that it carries, if any."""
        for tries in count(1):
            if batch and batch.superseded:
                raise Refused("a later request carries these moves")
            wait = _backoff(tries, _MAX_GAP_S)
            try:
                reply = await self._first_reply(method, path, batch, options)
            except httpx.RequestError as error:
                failure = f"cannot reach {self.url}: {str(error) or 'no reply in time'}"
                notice = "No connection"
            else:
                if not self._is_transient(reply, tries):
                    break
                failure = f"cannot reach {self.url}: it answers {reply.status_code}"
                notice = "The site is busy"
                if reply.status_code == 429:
                    failure = f"{self.url} is busy. Try again later."
                    wait = _backoff(tries, _MAX_BUSY_GAP_S)
                if (asked := _retry_after(reply)) > 3:
                    notice += f" for {asked:.0f} s"
                wait = max(wait, asked)
            if not self.retry_forever and (tries == _CONNECT_ATTEMPTS or wait == _MAX_BACKOFF_S):
                raise Refused(failure)
            if tries > _SILENT_FAILURES or wait > 3:
                self._show_retrying(notice)
            if batch:
                batch.failed = True
            await self.sleep(wait)
        self.notice = ""
        if reply.is_success:
            return reply
        problem = self.read(reply, _Problem)
        causes = "; ".join(f"{error.field} {error.message}" for error in problem.errors)
        raise Refused(causes or problem.detail, problem.code, problem.game, problem.matched)

    async def _first_reply(
        self, method: str, path: str, batch: Batch | None, options: Any
    ) -> httpx.Response:
        """A slow request is left running beside its repeats: it may be a cold start, or lost."""
        attempts: set[asyncio.Task[httpx.Response]] = set()
        try:
            while True:
                if not (attempts and batch and batch.superseded):
                    send = self._http.request(method, path, timeout=_TIMEOUT_S, **options)
                    attempts.add(asyncio.create_task(send))
                done, _ = await asyncio.wait(
                    attempts, timeout=self._resend_after_s, return_when=asyncio.FIRST_COMPLETED
                )
                if done:
                    return min(done, key=lambda task: task.exception() is not None).result()
                if len(attempts) > _SILENT_FAILURES:
                    self._show_retrying("No answer")
        finally:
            for attempt in attempts:
                attempt.cancel()

    def _is_transient(self, reply: httpx.Response, tries: int) -> bool:
        if reply.is_success:
            return False
        if reply.status_code in (408, 429, 503):
            return True
        try:
            _Problem.model_validate_json(reply.content)
        except ValidationError:
            # It came from the gateway or a proxy. On the first request the address may be wrong.
            return reply.is_server_error or self.retry_forever
        # The API's own 500 is worth a second try, but not an endless one.
        return reply.is_server_error and tries <= 2

    def _show_retrying(self, notice: str) -> None:
        self.notice = f"{notice}. Your moves are queued; trying again."

    def read(self, reply: httpx.Response, model: type[Model]) -> Model:
        try:
            return model.model_validate_json(reply.content)
        except ValidationError:
            raise Refused(
                f"{self.url} does not answer as the Minesweeper API does (HTTP {reply.status_code})"
            ) from None

    async def close(self) -> None:
        await self._http.aclose()


def _backoff(tries: int, longest_s: float) -> float:
    return min(0.05 * 2.0 ** min(tries, 10), longest_s) * random.uniform(0.5, 1)


def _retry_after(reply: httpx.Response) -> float:
    try:
        return min(int(reply.headers.get("retry-after", "")), _MAX_BACKOFF_S)
    except ValueError:
        return 0
