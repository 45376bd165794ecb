"""DynamoDB's calls as the stores use them: consistent reads and whole results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeVar

from botocore.exceptions import ClientError

from minesweeper.storage.dynamo.client import AwsClient, cancellation_reasons, error_code
from minesweeper.storage.dynamo.items import Item, text
from minesweeper.storage.dynamo.schema import GROUP, ORDER, Table
from minesweeper.storage.errors import ConditionFailed, Unavailable

Result = TypeVar("Result")

_BATCH_READ_LIMIT = 100
_BATCH_WRITE_LIMIT = 25


class Write(NamedTuple):
    """One write, to be made alone or in a transaction."""

    kind: Literal["Put", "Update", "Delete", "ConditionCheck"]
    table: Table
    target: Item
    """The whole item for a Put, else its key."""
    condition: str | None = None
    values: Item | None = None
    change: str | None = None


class Database:
    def __init__(self, dynamodb: AwsClient, names: Mapping[str, str]) -> None:
        self._dynamodb = dynamodb
        self._names = names
        self._max_attempts = 2 * dynamodb.retry_policy.attempts

    def get(self, table: Table, key: Item) -> Item | None:
        request = {"TableName": self._names[table.name], "Key": key, "ConsistentRead": True}
        item: Item | None = self._call("get_item", request).get("Item")
        return item or None

    def get_many(self, table: Table, keys: Sequence[Item]) -> list[Item]:
        """Those of the items that exist, in no order. The keys must differ."""
        name = self._names[table.name]
        found: list[Item] = []
        for start in range(0, len(keys), _BATCH_READ_LIMIT):
            wanted = {"Keys": list(keys[start : start + _BATCH_READ_LIMIT]), "ConsistentRead": True}
            for reply in self._batch("batch_get_item", {name: wanted}, "UnprocessedKeys"):
                found += reply["Responses"].get(name, ())
        return found

    def query(
        self,
        table: Table,
        condition: str,
        values: Item,
        *,
        on_index: bool = False,
        descending: bool = False,
        limit: int | None = None,
    ) -> Iterator[Item]:
        request: dict[str, Any] = {
            "KeyConditionExpression": condition,
            "ExpressionAttributeValues": values,
            "ScanIndexForward": not descending,
        }
        if on_index and table.index:
            request["IndexName"] = table.index.name
        else:
            request["ConsistentRead"] = True
        return self._pages("query", table, request, limit)

    def with_prefix(
        self, table: Table, pk: str, prefix: str, limit: int | None, *, descending: bool = False
    ) -> Iterator[Item]:
        """A partition's items whose sort keys begin with `prefix`."""
        values = {":p": text(pk), ":s": text(prefix)}
        condition = "pk = :p AND begins_with(sk, :s)"
        return self.query(table, condition, values, descending=descending, limit=limit)

    def listed(
        self, table: Table, group: str, beyond: str | None, limit: int | None, *, descending: bool
    ) -> Iterator[Item]:
        """A sorted list from past the order `beyond`. It comes from the index, which may lag."""
        condition, values = f"{GROUP} = :g", {":g": text(group)}
        if beyond:
            condition += f" AND {ORDER} {'<' if descending else '>'} :o"
            values[":o"] = text(beyond)
        return self.query(
            table, condition, values, on_index=True, descending=descending, limit=limit
        )

    def scan(self, table: Table) -> Iterator[Item]:
        """Only for an operator's rebuild: no function's role allows it."""
        return self._pages("scan", table, {"ConsistentRead": True}, None)

    def write(self, write: Write) -> Item:
        """Raises ConditionFailed. An update returns the item as it now is."""
        request = self._request(write)
        if write.condition:
            request["ReturnValuesOnConditionCheckFailure"] = "ALL_OLD"
        if write.change:
            request["ReturnValues"] = "ALL_NEW"
        item: Item = self._call(f"{write.kind.lower()}_item", request).get("Attributes", {})
        return item

    def transact(self, writes: Iterable[Write]) -> None:
        """All or none. Raises ConditionFailed."""
        items = [{write.kind: self._request(write)} for write in writes]
        self._call("transact_write_items", {"TransactItems": items})

    def delete_many(self, table: Table, keys: Sequence[Item]) -> None:
        name = self._names[table.name]
        deletes = [{"DeleteRequest": {"Key": key}} for key in keys]
        for start in range(0, len(keys), _BATCH_WRITE_LIMIT):
            batch = deletes[start : start + _BATCH_WRITE_LIMIT]
            self._batch("batch_write_item", {name: batch}, "UnprocessedItems")

    def retry_on_conflict(
        self, read_then_write: Callable[[], Result], attempts: int | None = None
    ) -> Result:
        """Run it again, from its reads, for as long as a concurrent write fails its condition."""
        for attempt in range(attempts or self._max_attempts):
            if attempt:
                self._dynamodb.pause(attempt)
            with suppress(ConditionFailed):
                return read_then_write()
        raise Unavailable("too many writers to one item")

    def _request(self, write: Write) -> dict[str, Any]:
        request: dict[str, Any] = {
            "TableName": self._names[write.table.name],
            "Item" if write.kind == "Put" else "Key": write.target,
        }
        if write.condition:
            request["ConditionExpression"] = write.condition
        if write.values:
            request["ExpressionAttributeValues"] = write.values
        if write.change:
            request["UpdateExpression"] = write.change
        return request

    def _pages(
        self, operation: str, table: Table, request: dict[str, Any], limit: int | None
    ) -> Iterator[Item]:
        request["TableName"] = self._names[table.name]
        while limit is None or limit > 0:
            reply = self._call(operation, request if limit is None else request | {"Limit": limit})
            yield from reply["Items"]
            # A page may be short or empty and still not be the last.
            if "LastEvaluatedKey" not in reply:
                return
            request["ExclusiveStartKey"] = reply["LastEvaluatedKey"]
            if limit is not None:
                limit -= len(reply["Items"])

    def _batch(self, operation: str, wanted: Any, leftover: str) -> list[dict[str, Any]]:
        replies = []
        for attempt in range(self._max_attempts):
            if attempt:
                self._dynamodb.pause(attempt)
            replies.append(self._call(operation, {"RequestItems": wanted}))
            if not (wanted := replies[-1].get(leftover)):
                return replies
        raise Unavailable(f"dynamodb {operation}: keys left unprocessed")

    def _call(self, operation: str, request: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._dynamodb.call(operation, request)
        except ClientError as error:
            code = error_code(error)
            if code == "ConditionalCheckFailedException":
                found: Any = error.response.get("Item")
                raise ConditionFailed(found or None) from None
            if "ConditionalCheckFailed" in cancellation_reasons(error):
                raise ConditionFailed from None
            if code == "ResourceNotFoundException":
                raise Unavailable(f"dynamodb {operation}: the table does not exist") from None
            raise
