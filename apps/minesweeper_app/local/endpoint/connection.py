"""An outside AWS-compatible endpoint, such as moto_server."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ConnectTimeoutError

from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.hold_times import HoldTimes
from minesweeper.storage.dynamo.client import AwsClient, RetryPolicy, error_code
from minesweeper.storage.dynamo.items import text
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
from minesweeper_app.local.endpoint.writes import workers_to_wake
from minesweeper_app.local.errors import LocalError

POSITIONS = Table("minesweeper-stream-positions", Attribute("worker"))
"""How far each worker has read. It is kept with the streams, and so is reset with them."""
# The one item in POSITIONS that is no worker's.
_SERVER = {"worker": text("server")}

_BRIEFLY = RetryPolicy(connect=3, read=15, budget=5, attempts=2, first_backoff=0.2)


class EmulatorConnection:
    def __init__(self, url: str) -> None:
        _check(url)
        self.url = url
        self.written = {worker.name: threading.Event() for worker in WORKERS}
        """Set when this process has written what may make a record for that worker."""
        self._turn = threading.Lock()
        self.dynamodb = AwsClient("dynamodb", self.clients, _BRIEFLY)
        self.streams = AwsClient("dynamodbstreams", self.clients, _BRIEFLY)

    def clients(self, service: str, config: Config) -> Any:
        """Their calls go one at a time: moto_server lets two conditional writes both win."""
        return _WrappedClient(endpoint_clients(self.url)(service, config), self._call_in_turn)

    def _call_in_turn(self, client: Any, operation: str, **request: Any) -> Any:
        if not self._turn.acquire(timeout=client.meta.config.connect_timeout):
            raise ConnectTimeoutError(endpoint_url=self.url)
        try:
            reply = getattr(client, operation)(**request)
        finally:
            self._turn.release()
        for worker in workers_to_wake(operation, request, reply):
            self.written[worker.name].set()
        return reply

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

    def save_hold_times(self, times: HoldTimes) -> None:
        """So that an operator's commands judge as the server does."""
        item = _SERVER | {"hold_under": text(str(times))}
        with self.explaining_errors():
            self.dynamodb.call("put_item", {"TableName": POSITIONS.name, "Item": item})

    def hold_times(self) -> HoldTimes:
        request = {"TableName": POSITIONS.name, "Key": _SERVER, "ConsistentRead": True}
        with self.explaining_errors():
            item = self.dynamodb.call("get_item", request).get("Item")
            return HoldTimes.parse(item["hold_under"]["S"] if item else None)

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


class _WrappedClient:
    """A boto3 client whose operations go through `call`. It keeps botocore's own connections."""

    def __init__(self, client: Any, call: Callable[..., Any]) -> None:
        self._client = client
        self._call = call

    def __getattr__(self, name: str) -> Any:
        if name in self._client.meta.method_to_api_mapping:
            return partial(self._call, self._client, name)
        return getattr(self._client, name)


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
