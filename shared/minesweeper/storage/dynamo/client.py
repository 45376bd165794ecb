"""Calling AWS within a time limit.

botocore waits a minute for a reply and backs off from a second, far too long for a player, and
it retries neither transaction conflicts nor unprocessed keys. So it gets one attempt, and the
retries are made here.
"""

from __future__ import annotations

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import botocore.session
from botocore.config import Config
from botocore.exceptions import (
    ChecksumError,
    ClientError,
    ConnectionError,
    HTTPClientError,
    IncompleteReadError,
)
from botocore.parsers import ResponseParserError

from minesweeper.storage.errors import ConditionFailed, Unavailable

ClientFactory: TypeAlias = Callable[[str, Config], Any]
"""Makes the boto3 client of a service, with the given configuration."""


class RetryPolicy(NamedTuple):
    """Times in seconds. No attempt begins once a request has waited for `budget` in all."""

    connect: float
    read: float
    budget: float
    attempts: int
    first_backoff: float


# The longest wait is budget + connect + read, which is under three seconds.
INTERACTIVE = RetryPolicy(connect=0.5, read=0.9, budget=1.5, attempts=4, first_backoff=0.02)
# For work that no player waits on.
BACKGROUND = RetryPolicy(connect=3, read=10, budget=30, attempts=8, first_backoff=0.05)

_TRANSIENT_CODES = frozenset(
    {
        "ProvisionedThroughputExceededException",
        "RequestLimitExceeded",
        "ThrottlingException",
        "TooManyRequestsException",
        "TransactionConflictException",
        "TransactionInProgressException",
    }
)
_TRANSIENT_REASONS = frozenset(
    {"ProvisionedThroughputExceeded", "ThrottlingError", "TransactionConflict"}
)
_NO_REPLY = (
    ChecksumError,
    ConnectionError,
    HTTPClientError,
    IncompleteReadError,
    ResponseParserError,
)


@dataclass(slots=True)
class _Wait:
    seconds: float = 0


_request_wait: ContextVar[_Wait] = ContextVar("request_wait")


@contextmanager
def shared_budget() -> Iterator[None]:
    """All calls within this block share one budget; outside it each has its own."""
    token = _request_wait.set(_Wait())
    try:
        yield
    finally:
        _request_wait.reset(token)


_gives_way: ContextVar[bool] = ContextVar("gives_way", default=False)


@contextmanager
def giving_way() -> Iterator[None]:
    """Within it, a transaction that meets another raises ConditionFailed, and is not sent again.

    For an item that only one writer can get: each retry would hold it against the others.
    """
    token = _gives_way.set(True)
    try:
        yield
    finally:
        _gives_way.reset(token)


_session = cache(botocore.session.get_session)


def default_clients(service: str, config: Config) -> Any:
    """What `boto3.client` returns. Importing boto3 itself would add 6% to a cold start."""
    return _session().create_client(service, config=config)


class AwsClient:
    """One AWS service. Its client is made on first use: most functions need only some."""

    # Sessions are not thread-safe, though their clients are.
    _making_client = threading.Lock()

    def __init__(self, name: str, clients: ClientFactory, retry_policy: RetryPolicy) -> None:
        self._name = name
        self._clients = clients
        self._client: Any = None
        self.retry_policy = retry_policy

    def call(self, operation: str, request: dict[str, Any]) -> dict[str, Any]:
        send = getattr(self._client or self._make_client(), operation)
        wait = _request_wait.get(None) or _Wait()
        cause = None
        for attempt in range(self.retry_policy.attempts):
            if attempt:
                self.pause(attempt, wait)
            if wait.seconds > self.retry_policy.budget:
                break
            began = time.monotonic()
            try:
                reply: dict[str, Any] = send(**request)
                return reply
            except ClientError as error:
                if not _is_transient(error):
                    raise
                if _gives_way.get() and "TransactionConflict" in cancellation_reasons(error):
                    raise ConditionFailed from None
                cause = error_code(error)
            except _NO_REPLY as error:
                cause = type(error).__name__
            finally:
                wait.seconds += time.monotonic() - began
        raise Unavailable(f"{self._name} {operation}: {cause or 'out of time'}")

    def pause(self, attempt: int, wait: _Wait | None = None) -> None:
        """Back off before another attempt, with jitter so that concurrent writers spread out."""
        wait = wait or _request_wait.get(None) or _Wait()
        seconds = random.uniform(0, self.retry_policy.first_backoff * 2 ** min(attempt - 1, 5))
        wait.seconds += seconds
        if wait.seconds <= self.retry_policy.budget:
            time.sleep(seconds)

    def _make_client(self) -> Any:
        config = Config(
            connect_timeout=self.retry_policy.connect,
            read_timeout=self.retry_policy.read,
            retries={"total_max_attempts": 1},
            tcp_keepalive=True,
            # It costs CPU on every call, and the service checks the request anyway.
            parameter_validation=False,
        )
        with self._making_client:
            self._client = self._client or self._clients(self._name, config)
        return self._client


def error_code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")


def cancellation_reasons(error: ClientError) -> set[str]:
    reasons: Any = error.response.get("CancellationReasons", ())
    return {reason.get("Code") for reason in reasons}


def _is_transient(error: ClientError) -> bool:
    status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
    return (
        status >= 500
        or status == 429
        or error_code(error) in _TRANSIENT_CODES
        or not _TRANSIENT_REASONS.isdisjoint(cancellation_reasons(error))
    )
