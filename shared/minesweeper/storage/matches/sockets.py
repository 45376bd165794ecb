"""Sending to open sockets through API Gateway."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, Protocol

from botocore.config import Config
from botocore.exceptions import ClientError

from minesweeper.storage.dynamo.client import AwsClient, ClientFactory, RetryPolicy, error_code
from minesweeper.storage.errors import Unavailable

# A match's last push has no successor, so a quick failure such as a 429 is retried. A socket that
# hangs uses up the budget, and so holds up the next push only once.
PUSHING = RetryPolicy(connect=1, read=1, budget=1, attempts=4, first_backoff=0.1)
_THREADS = 50
_GONE = ("GoneException", "410")


class Sockets(Protocol):
    def send(self, connection_ids: Sequence[str], text: str) -> list[str]:
        """Returns those that are closed. It never waits long, nor fails, for one socket's sake."""

    def take_lost(self) -> Counter[str]:
        """How many pushes to open sockets were lost since the last call, by cause."""


class GatewaySockets:
    def __init__(self, clients: ClientFactory, retry_policy: RetryPolicy = PUSHING) -> None:
        def pooled(service: str, config: Config) -> Any:
            client = clients(service, config.merge(Config(max_pool_connections=_THREADS)))
            _load_ca_bundle_once(client)
            return client

        self._gateway = AwsClient("apigatewaymanagementapi", pooled, retry_policy)
        self._threads = ThreadPoolExecutor(_THREADS, "push")
        self._lost: Counter[str] = Counter()

    def send(self, connection_ids: Sequence[str], text: str) -> list[str]:
        # It waits for every post: Lambda would freeze any that was still running.
        failures = list(self._threads.map(partial(self._post, text.encode()), connection_ids))
        self._lost.update(cause for cause in failures if cause and cause not in _GONE)
        return [id_ for id_, cause in zip(connection_ids, failures, strict=True) if cause in _GONE]

    def take_lost(self) -> Counter[str]:
        lost, self._lost = self._lost, Counter()
        return lost

    def _post(self, data: bytes, connection_id: str) -> str | None:
        """Why it failed, if it did."""
        try:
            self._gateway.call("post_to_connection", {"ConnectionId": connection_id, "Data": data})
        except ClientError as error:
            return error_code(error) or "refused"
        except Unavailable as error:
            return str(error)
        return None


def _load_ca_bundle_once(client: Any) -> None:
    """A client's connections share one TLS context, yet each loads the whole bundle into it again.

    That is most of the CPU of a first push. botocore takes no context of ours, so this reaches
    into its own, and leaves the choice of bundle and all checks to it.
    """
    context = client._endpoint.http_session._manager.connection_pool_kw["ssl_context"]
    load, loading = cache(context.load_verify_locations), threading.Lock()

    def load_once(*locations: str | None) -> None:
        with loading:
            load(*locations)

    context.load_verify_locations = load_once
