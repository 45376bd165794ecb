"""DynamoDB, its streams and the signing secret inside this process, behind real boto3 clients."""

from __future__ import annotations

import json

from moto.core.exceptions import JsonRESTError

from minesweeper.api.streams.workers import Worker
from minesweeper.service.backend import Backend, connect
from minesweeper.service.hold_times import HoldTimes
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper_app.local.clients import SETTINGS, direct_clients
from minesweeper_app.local.dynamo.operations import Dynamo
from minesweeper_app.local.dynamo.store import META, Store
from minesweeper_app.local.errors import AwsError, LocalError
from minesweeper_app.local.secret import Secret
from minesweeper_app.local.streams.outbox import Outbox
from minesweeper_app.local.streams.records import Record

_HOLD_UNDER = ("hold_under", "")


class EmbeddedAws:
    """Safe under threads, and independent of any other. By default it lives in memory alone."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()
        hold_under = HoldTimes.parse(self.store.get(META, _HOLD_UNDER))
        self.settings = SETTINGS._replace(hold_under=hold_under)
        self.clients = direct_clients(self.answer)
        self.outbox = Outbox(self.store)
        self._dynamo = Dynamo(self.store, self.outbox, SETTINGS.tables)
        self.expire = self._dynamo.expire
        self._secret = Secret(self.store, SETTINGS.secret_id)

    def backend(self) -> Backend:
        return connect(self.settings, self.clients, BACKGROUND)

    def save_hold_times(self, times: HoldTimes) -> None:
        """So that an operator's commands judge as the server does."""
        if times != self.settings.hold_under:
            self.store.put(META, _HOLD_UNDER, str(times))
            self.settings = self.settings._replace(hold_under=times)

    def answer(self, target: str, body: bytes) -> tuple[int, bytes]:
        """One request of the AWS JSON protocol."""
        service, _, operation = target.partition(".")
        call = self._secret.call if service == "secretsmanager" else self._dynamo.call
        request = json.loads(body)
        try:
            return 200, call(operation, request).encode()
        except JsonRESTError as error:
            return error.code, error.description.encode()
        except AwsError as error:
            return error.status, json.dumps(error.body).encode()
        except LocalError as error:
            return 500, json.dumps(AwsError("InternalServerError", str(error)).body).encode()

    def take(self, worker: Worker) -> list[Record]:
        """Remove the records that wait for a worker, for the caller to deliver."""
        records = self.outbox.pending(worker)
        self.outbox.done(worker, records)
        return records
