"""The adapter between a batch of DynamoDB stream records and a worker's handler."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aws_lambda_powertools.utilities.batch import (
    BatchProcessor,
    EventType,
    process_partial_response,
)
from aws_lambda_powertools.utilities.data_classes.dynamo_db_stream_event import DynamoDBRecord

from minesweeper.api import telemetry
from minesweeper.service.backend import Backend, deployed
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.errors import Unavailable


@dataclass(frozen=True)
class StreamHandler:
    """Wraps a function of the backend and the item: as it now is, or as it was when removed.

    Where the stream keeps no old images, a removed item is only its key.
    """

    handle: Callable[[Backend, Item], None]
    newest_only: bool = False
    """Of an item's records in one batch, only the last is handled."""

    def __call__(self, event: dict[str, Any], context: object) -> dict[str, Any]:
        """Lambda's entry point."""
        return self.invoke(event, deployed(BACKGROUND))

    def invoke(self, event: dict[str, Any], backend: Backend) -> dict[str, Any]:
        if self.newest_only:
            event = {"Records": newest_of_each_item(event["Records"])}
        outages: list[Unavailable] = []

        def consume(record: DynamoDBRecord) -> None:
            # Lambda resumes from the first failure anyway. Waiting out an outage for each later
            # record would time the function out, and then nothing is reported.
            if outages:
                raise outages[0]
            change = record["dynamodb"]
            item = change.get("NewImage") or change.get("OldImage") or change["Keys"]
            try:
                self.handle(backend, item)
            except Exception as error:
                telemetry.logger().exception("A record failed", extra={"keys": change["Keys"]})
                if isinstance(error, Unavailable):
                    outages.append(error)
                raise

        processor = BatchProcessor(EventType.DynamoDBStreams, raise_on_entire_batch_failure=False)
        return dict(process_partial_response(event, consume, processor))


def newest_of_each_item(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """In their order, since Lambda resumes from the first that fails."""
    newest = {str(record["dynamodb"]["Keys"]): index for index, record in enumerate(records)}
    return [records[index] for index in sorted(newest.values())]
