"""A limit on costly requests, which here share one core and one heap with every move."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

from starlette.responses import JSONResponse, Response

MAX_PENDING = 20


class Throttle:
    """Runs one route's requests one at a time. Those that wait hold no thread."""

    def __init__(self) -> None:
        self._running = asyncio.Lock()
        self._pending = 0

    async def run(self, respond: Callable[[], Awaitable[Response]]) -> Response:
        if self._pending >= MAX_PENDING:
            return JSONResponse({"message": "Too Many Requests"}, 429, {"retry-after": "1"})
        self._pending += 1
        try:
            async with self._running:
                return await respond()
        finally:
            self._pending -= 1
