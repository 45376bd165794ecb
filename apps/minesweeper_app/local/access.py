"""A local server's data, for an operator's commands. All here raise LocalError."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.backend import Backend, connect
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper_app.local.channel import Call
from minesweeper_app.local.clients import SETTINGS, direct_clients
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.endpoint.connection import EmulatorConnection
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder, FolderInUse
from minesweeper_app.local.streams.poller import Poller

__all__ = ["LocalError", "endpoint_backend", "open_backend"]

# Time for a server to finish starting or stopping, or for another command to end.
WAIT_SECONDS = 15.0


@contextmanager
def open_backend(data: Path | None) -> Iterator[Backend]:
    """The data in a folder (None for the default one), whether or not a server is using it."""
    folder = DataFolder(data)
    if not folder.holds_data():
        raise LocalError(f"{folder.path} holds no data: give --data the folder of a local server")
    give_up = time.monotonic() + WAIT_SECONDS
    with ExitStack() as stack:
        while True:
            try:
                backend = stack.enter_context(_alone(folder))
                break
            except FolderInUse:
                if call := Call.to(folder):
                    stack.callback(call.close)
                    backend = connect(SETTINGS, direct_clients(call.answer), BACKGROUND)
                    break
                if time.monotonic() > give_up:
                    raise
                time.sleep(0.1)
        yield backend


def endpoint_backend(url: str) -> Backend:
    """The data of `minesweeper serve --endpoint-url`."""
    endpoint = EmulatorConnection(url)
    endpoint.require_tables()
    return connect(SETTINGS, endpoint.clients, BACKGROUND)


@contextmanager
def _alone(folder: DataFolder) -> Iterator[Backend]:
    """With no server to do it, the workers run before and after the command."""
    with folder.store() as store:
        aws = EmbeddedAws(store)
        backend = aws.backend()
        pollers = [Poller(worker, aws.outbox, backend) for worker in WORKERS]
        for poller in pollers:
            poller.deliver_due()
        yield backend
        for poller in pollers:
            poller.deliver_due()
