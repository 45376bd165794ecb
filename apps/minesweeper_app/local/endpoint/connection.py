"""An outside AWS-compatible endpoint, such as moto_server."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ConnectTimeoutError
from botocore.httpsession import URLLib3Session

from minesweeper.api.streams.workers import WORKERS
from minesweeper.storage.dynamo.client import AwsClient, RetryPolicy, error_code
from minesweeper.storage.dynamo.schema import (
    EXPIRES,
    TABLES,
    Attribute,
    Table,
    create_table_request,
)
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.players.signing_keys import new_secret
from minesweeper_app.local.clients import SETTINGS, endpoint_clients
from minesweeper_app.local.errors import LocalError

POSITIONS = Table("minesweeper-stream-positions", Attribute("worker"))
"""How far each worker has read. It is kept with the streams, and so is reset with them."""

_BRIEFLY = RetryPolicy(connect=3, read=15, budget=5, attempts=2, first_backoff=0.2)
_WRITES = (b"PutItem", b"UpdateItem", b"DeleteItem", b"BatchWriteItem", b"TransactWriteItems")


class EmulatorConnection:
    def __init__(self, url: str) -> None:
        _check(url)
        self.url = url
        self.written = {worker.name: threading.Event() for worker in WORKERS}
        """Set whenever this process has written to a table."""
        self._turn = threading.Lock()
        self.dynamodb = AwsClient("dynamodb", self.clients, _BRIEFLY)
        self.streams = AwsClient("dynamodbstreams", self.clients, _BRIEFLY)

    def clients(self, service: str, config: Config) -> Any:
        """Their calls go one at a time: moto_server lets two conditional writes both win."""
        client = endpoint_clients(self.url)(service, config)
        timeouts: Any = client.meta.config.connect_timeout, client.meta.config.read_timeout
        verify: Any = os.environ.get("AWS_CA_BUNDLE", True)
        session = URLLib3Session(verify, timeout=timeouts)

        def send_in_turn(request: Any, **_: Any) -> Any:
            if not self._turn.acquire(timeout=timeouts[0]):
                raise ConnectTimeoutError(endpoint_url=self.url)
            try:
                return session.send(request)
            finally:
                self._turn.release()
                if request.headers["X-Amz-Target"].endswith(_WRITES):
                    self.wake()

        client.meta.events.register("before-send", send_in_turn)
        return client

    def wake(self) -> None:
        for event in self.written.values():
            event.set()

    def create_what_is_missing(self) -> None:
        with self.explaining_errors():
            for table in TABLES:
                self._create_table(table, SETTINGS.tables[table.name])
            self._create_table(POSITIONS, POSITIONS.name)
            secret = {"Name": SETTINGS.secret_id, "SecretString": new_secret()}
            with _unless("ResourceExistsException"):
                AwsClient("secretsmanager", self.clients, _BRIEFLY).call("create_secret", secret)

    def require_tables(self) -> None:
        with self.explaining_errors():
            if missing := [name for name in SETTINGS.tables.values() if not self.describe(name)]:
                raise LocalError(
                    f"{self.url} has no table {missing[0]}: "
                    "run `minesweeper serve --endpoint-url` on it first"
                )

    def describe(self, name: str) -> dict[str, Any] | None:
        with _unless("ResourceNotFoundException"):
            return dict(self.dynamodb.call("describe_table", {"TableName": name})["Table"])
        return None

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except Unavailable as error:
            raise LocalError(f"cannot reach {self.url} ({error}): is it running?") from None
        except ClientError as error:
            refused = f"{error.operation_name} with {error_code(error)}"
            raise LocalError(f"{self.url} answered {refused}: is it an AWS emulator?") from None
        # botocore's parser lets the last three out when a reply is not a JSON object of AWS's.
        except (BotoCoreError, KeyError, AttributeError, TypeError, ValueError):
            raise LocalError(f"{self.url} does not answer as AWS does") from None

    def _create_table(self, table: Table, name: str) -> None:
        named, request = {"TableName": name}, create_table_request(table, name)
        if not (found := self.describe(name)):
            with _unless("ResourceInUseException"):
                self.dynamodb.call("create_table", request)
            waiter = self.clients("dynamodb", Config()).get_waiter("table_exists")
            waiter.wait(**named, WaiterConfig={"Delay": 1, "MaxAttempts": 60})
        elif table.index and not found.get("GlobalSecondaryIndexes"):
            update = {
                "AttributeDefinitions": request["AttributeDefinitions"],
                "GlobalSecondaryIndexUpdates": [{"Create": request["GlobalSecondaryIndexes"][0]}],
            }
            self.dynamodb.call("update_table", named | update)
        ttl = self.dynamodb.call("describe_time_to_live", named)["TimeToLiveDescription"]
        if ttl["TimeToLiveStatus"] == "DISABLED":
            wanted = {"TimeToLiveSpecification": {"Enabled": True, "AttributeName": EXPIRES}}
            self.dynamodb.call("update_time_to_live", named | wanted)


@contextmanager
def _unless(code: str) -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        if error_code(error) != code:
            raise


def _check(url: str) -> None:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.port != 0:
            endpoint_clients(url)("dynamodb", Config())
            return
    except ValueError:
        pass
    raise LocalError(f"--endpoint-url takes a URL such as http://127.0.0.1:5000, not {url!r}")
