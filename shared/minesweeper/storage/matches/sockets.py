"""Sending to open sockets through API Gateway."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, Protocol

from botocore.config import Config
from botocore.exceptions import ClientError

from minesweeper.storage.dynamo.client import AwsClient, ClientFactory, RetryPolicy, error_code
from minesweeper.storage.errors import Unavailable

# One attempt: the next push says all that a lost one did.
_ONCE = RetryPolicy(connect=1, read=1, budget=2, attempts=1, first_backoff=0)
_THREADS = 50
_LONGEST_WAIT_SECONDS = 1


class Sockets(Protocol):
    def send(self, connection_ids: Sequence[str], text: str) -> list[str]:
        """Returns those that are closed. It never waits long, nor fails, for one socket's sake."""


class GatewaySockets:
    def __init__(self, clients: ClientFactory) -> None:
        def pooled(service: str, config: Config) -> Any:
            return clients(service, config.merge(Config(max_pool_connections=_THREADS)))

        self._gateway = AwsClient("apigatewaymanagementapi", pooled, _ONCE)
        self._threads = ThreadPoolExecutor(_THREADS, "push")

    def send(self, connection_ids: Sequence[str], text: str) -> list[str]:
        data = text.encode()
        posts = {self._threads.submit(self._post, id_, data): id_ for id_ in connection_ids}
        done, late = wait(posts, _LONGEST_WAIT_SECONDS)
        for post in late:
            post.cancel()
        return [posts[post] for post in done if not post.result()]

    def _post(self, connection_id: str, data: bytes) -> bool:
        """False if the socket is closed."""
        try:
            self._gateway.call("post_to_connection", {"ConnectionId": connection_id, "Data": data})
        except ClientError as error:
            if error_code(error) in ("GoneException", "410"):
                return False
            logging.getLogger(__name__).warning("A push was refused: %s", error_code(error))
        except Unavailable as error:
            logging.getLogger(__name__).warning("A push was lost: %s", error)
        return True
