"""The one wiring point: all that a use case takes from the world outside."""

from __future__ import annotations

import os
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, HoldTimes
from minesweeper.service.settings import Settings, SignIn
from minesweeper.storage.dynamo.client import (
    INTERACTIVE,
    AwsClient,
    ClientFactory,
    RetryPolicy,
    default_clients,
)
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.players.signing_keys import SigningKeys
from minesweeper.storage.players.user_pool import UserPool

if TYPE_CHECKING:
    from minesweeper.storage.matches.sockets import Sockets


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def thread_cpu_clock() -> int:
    return time.thread_time_ns() // 1_000_000


def system_sleep(ms: int) -> None:
    time.sleep(ms / 1000)


def secret_seed() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Backend:
    db: Database
    keys: SigningKeys
    sign_in: SignIn | None = None
    clock: Callable[[], int] = system_clock
    """Milliseconds since the Unix epoch."""
    new_seed: Callable[[], str] = secret_seed
    sleep: Callable[[int], None] = system_sleep
    """Waits for so many milliseconds of `clock`."""
    cpu_clock: Callable[[], int] = thread_cpu_clock
    """Milliseconds of CPU that this thread has used."""
    user_pool: UserPool | None = None
    hold_under: HoldTimes = DEFAULT_HOLD_UNDER
    socket_url: str = ""
    sockets: Sockets | None = None
    """Only for the worker that pushes."""


def connect(
    settings: Settings,
    clients: ClientFactory = default_clients,
    retry_policy: RetryPolicy = INTERACTIVE,
) -> Backend:
    cognito = AwsClient("cognito-idp", clients, retry_policy)
    return Backend(
        Database(AwsClient("dynamodb", clients, retry_policy), settings.tables),
        SigningKeys(AwsClient("secretsmanager", clients, retry_policy), settings.secret_id),
        settings.sign_in,
        socket_url=settings.socket_url,
        sockets=_gateway_sockets(clients) if settings.pushes else None,
        user_pool=UserPool(cognito, settings.user_pool_id) if settings.user_pool_id else None,
        hold_under=settings.hold_under,
    )


def _gateway_sockets(clients: ClientFactory) -> Sockets:
    # Imported here so that no other function's cold start pays for it.
    from minesweeper.storage.matches.sockets import GatewaySockets

    return GatewaySockets(clients)


@cache
def deployed(retry_policy: RetryPolicy) -> Backend:
    """The backend of this Lambda function, kept between calls."""
    return connect(Settings.from_environment(os.environ), retry_policy=retry_policy)
