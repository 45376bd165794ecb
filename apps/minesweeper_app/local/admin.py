"""A local server's data, for an operator's commands. All here raise LocalError."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.backend import Backend, connect
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.endpoint.connection import EmulatorConnection
from minesweeper_app.local.folder import DataFolder, FolderInUse
from minesweeper_app.local.streams.poller import Poller


@contextmanager
def open_backend(data: Path | None) -> Iterator[Backend]:
    """The data in a folder (None for the default one), whether or not a server is using it."""
    folder = DataFolder(data)
    with folder.shared() as store:
        aws = EmbeddedAws(store)
        _run_workers_unless_served(folder, aws)
        yield aws.backend()
        _run_workers_unless_served(folder, aws)


def endpoint_backend(url: str) -> Backend:
    """The data of `minesweeper serve --endpoint-url`."""
    endpoint = EmulatorConnection(url)
    endpoint.require_tables()
    settings = SETTINGS._replace(hold_under=endpoint.hold_times())
    return connect(settings, endpoint.clients, BACKGROUND)


def _run_workers_unless_served(folder: DataFolder, aws: EmbeddedAws) -> None:
    with suppress(FolderInUse), folder.lock():
        pollers = [Poller(worker, aws.outbox, aws.backend()) for worker in WORKERS]
        # One worker's writes can make records for another.
        while sum(poller.deliver_due() for poller in pollers):
            pass
        aws.store.scrub(even_if_large=True)
