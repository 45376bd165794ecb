"""The backends that a server can run on, each with its background work."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from minesweeper.service.backend import Backend, connect, secret_seed, system_clock
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, HoldTimes
from minesweeper.storage.dynamo.client import BACKGROUND, INTERACTIVE, ClientFactory, RetryPolicy
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.endpoint.connection import EmulatorConnection
from minesweeper_app.local.endpoint.streams import EndpointStreams
from minesweeper_app.local.folder import DataFolder
from minesweeper_app.local.gateway.open_sockets import OPEN_SOCKETS
from minesweeper_app.local.streams.poller import polling
from minesweeper_app.local.upkeep import upkeep

# Embedded storage can be slow but cannot hang. Short pauses keep the 503 of a full disk prompt.
_EMBEDDED = BACKGROUND._replace(first_backoff=0.01)


class Overrides(NamedTuple):
    """What an operator or a test may replace."""

    clock: Callable[[], int] = system_clock
    new_seed: Callable[[], str] = secret_seed
    hold_under: HoldTimes = DEFAULT_HOLD_UNDER

    def backend(self, clients: ClientFactory, retry_policy: RetryPolicy) -> Backend:
        backend = connect(SETTINGS._replace(hold_under=self.hold_under), clients, retry_policy)
        return dataclasses.replace(
            backend, clock=self.clock, new_seed=self.new_seed, sockets=OPEN_SOCKETS
        )


@contextlib.contextmanager
def on_embedded(aws: EmbeddedAws, overrides: Overrides) -> Iterator[Backend]:
    aws.save_hold_times(overrides.hold_under)
    with (
        polling(aws.outbox, overrides.backend(aws.clients, BACKGROUND)),
        upkeep(aws, overrides.clock),
    ):
        backend = overrides.backend(aws.clients, _EMBEDDED)
        # The first client takes a while to make, which no player should wait for.
        backend.keys.current()
        yield backend


@contextlib.contextmanager
def on_folder(path: Path | None, overrides: Overrides) -> Iterator[Backend]:
    with DataFolder(path).exclusive() as db, on_embedded(EmbeddedAws(db), overrides) as backend:
        yield backend


@contextlib.contextmanager
def on_endpoint(url: str, overrides: Overrides) -> Iterator[Backend]:
    endpoint = EmulatorConnection(url)
    endpoint.create_what_is_missing()
    endpoint.save_hold_times(overrides.hold_under)
    with polling(EndpointStreams(endpoint), overrides.backend(endpoint.clients, BACKGROUND)):
        yield overrides.backend(endpoint.clients, INTERACTIVE)
