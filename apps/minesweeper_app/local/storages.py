"""The two things that a server can run on, each with its background work."""

from __future__ import annotations

import contextlib
import dataclasses
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from minesweeper.service.backend import Backend, connect, secret_seed, system_clock
from minesweeper.storage.dynamo.client import BACKGROUND, INTERACTIVE, ClientFactory, RetryPolicy
from minesweeper_app.local.channel import offering
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.endpoint.connection import EmulatorConnection
from minesweeper_app.local.endpoint.streams import EndpointStreams
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder
from minesweeper_app.local.streams.poller import polling

EXPIRY_SECONDS = 60.0
# Embedded storage can be slow but cannot hang. Short pauses keep the 503 of a full disk prompt.
_EMBEDDED = BACKGROUND._replace(first_backoff=0.01)


class World(NamedTuple):
    """What a test may replace."""

    clock: Callable[[], int] = system_clock
    new_seed: Callable[[], str] = secret_seed

    def backend(self, clients: ClientFactory, retry_policy: RetryPolicy) -> Backend:
        backend = connect(SETTINGS, clients, retry_policy)
        return dataclasses.replace(backend, clock=self.clock, new_seed=self.new_seed)


@contextlib.contextmanager
def on_embedded(aws: EmbeddedAws, world: World) -> Iterator[Backend]:
    with polling(aws.outbox, world.backend(aws.clients, BACKGROUND)), _expiring(aws, world.clock):
        yield _warmed(world.backend(aws.clients, _EMBEDDED))


@contextlib.contextmanager
def on_folder(path: Path | None, world: World) -> Iterator[Backend]:
    folder = DataFolder(path)
    with folder.store() as store:
        aws = EmbeddedAws(store)
        with offering(folder, aws.answer), on_embedded(aws, world) as backend:
            yield backend


@contextlib.contextmanager
def on_endpoint(url: str, world: World) -> Iterator[Backend]:
    endpoint = EmulatorConnection(url)
    endpoint.create_what_is_missing()
    with polling(EndpointStreams(endpoint), world.backend(endpoint.clients, BACKGROUND)):
        yield world.backend(endpoint.clients, INTERACTIVE)


def _warmed(backend: Backend) -> Backend:
    """The first client takes a while to make, which no player should wait for."""
    backend.keys.current()
    return backend


@contextlib.contextmanager
def _expiring(aws: EmbeddedAws, clock: Callable[[], int]) -> Iterator[None]:
    stopping = threading.Event()

    def run() -> None:
        while not stopping.is_set():
            # The journal has logged it, and the next round tries again.
            with contextlib.suppress(LocalError):
                aws.expire(clock())
            stopping.wait(EXPIRY_SECONDS)

    threading.Thread(target=run, name="expiry", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
