"""The streams of an outside endpoint, read from where the last run left off."""

from __future__ import annotations

import base64
import json
import logging
import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from botocore.exceptions import ClientError

from minesweeper.api.streams.workers import WORKERS, Worker
from minesweeper.storage.dynamo.client import error_code
from minesweeper.storage.dynamo.items import text
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.endpoint.connection import POSITIONS, EmulatorConnection
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.streams.records import Record, sequence_of, wants

log = logging.getLogger(__name__)

_SHORTEST_POLL, _LONGEST_POLL = 0.2, 5.0
# Someone is watching a race.
_SHORTEST_PUSH_POLL = 0.02


class EndpointStreams:
    def __init__(self, emulator: EmulatorConnection) -> None:
        self._emulator = emulator
        with emulator.explaining_errors():
            self._readers = {worker.name: _StreamReader(emulator, worker) for worker in WORKERS}
        self._pauses = dict.fromkeys(self._readers, _SHORTEST_POLL)
        self._failing: set[str] = set()

    def pending(self, worker: Worker) -> list[Record]:
        reader = self._readers[worker.name]
        try:
            with self._emulator.explaining_errors():
                reader.poll()
        except LocalError as error:
            if not self._failing:
                log.error("Error: %s", error)
            self._failing.add(worker.name)
            raise
        self._failing.discard(worker.name)
        return list(reader.waiting.values())

    def done(self, worker: Worker, records: Iterable[Record]) -> None:
        for record in records:
            del self._readers[worker.name].waiting[sequence_of(record)]

    def wait(self, worker: Worker, seconds: float) -> None:
        """Polls come quickly after a write of ours, and ever more slowly without one."""
        written, pause = self._emulator.written[worker.name], self._pauses[worker.name]
        time.sleep(_SHORTEST_PUSH_POLL if worker.pushes else _SHORTEST_POLL)
        busy = written.wait(min(pause, seconds))
        written.clear()
        self._pauses[worker.name] = _SHORTEST_POLL if busy else min(2 * pause, _LONGEST_POLL)

    def wake(self) -> None:
        self._emulator.wake()


class _StreamReader:
    def __init__(self, emulator: EmulatorConnection, worker: Worker) -> None:
        self._emulator = emulator
        self._worker = worker
        table = emulator.describe(SETTINGS.tables[worker.source.name]) or {}
        self._stream = {"StreamArn": table["LatestStreamArn"]}
        self._key = {"worker": text(f"{worker.name} {table['LatestStreamArn']}")}
        request = {"TableName": POSITIONS.name, "Key": self._key, "ConsistentRead": True}
        item = emulator.dynamodb.call("get_item", request).get("Item")
        self._saved: dict[str, str] = json.loads(item["shards"]["S"]) if item else {}
        self._read = dict(self._saved)
        """The last sequence number read from each shard."""
        self.waiting: dict[str, Record] = {}

    def poll(self) -> None:
        if not self.waiting and self._read != self._saved:
            item = self._key | {"shards": text(json.dumps(self._read))}
            self._emulator.dynamodb.call("put_item", {"TableName": POSITIONS.name, "Item": item})
            self._saved = dict(self._read)
        stream = self._emulator.streams.call("describe_stream", self._stream)["StreamDescription"]
        for shard in (shard["ShardId"] for shard in stream["Shards"]):
            for found in self._records(shard):
                record = json.loads(json.dumps(found, default=_as_lambda_does))
                self._read[shard] = sequence_of(record)
                if wants(self._worker, record):
                    self.waiting[sequence_of(record)] = record

    def _records(self, shard: str) -> Iterator[Record]:
        # A new iterator each time: in moto, old ones go blind when a transaction fails.
        while True:
            request = {"ShardIterator": self._iterator(shard), "Limit": 100}
            records = self._emulator.streams.call("get_records", request)["Records"]
            if not records:
                return
            yield from records

    def _iterator(self, shard: str) -> str:
        request = self._stream | {"ShardId": shard, "ShardIteratorType": "TRIM_HORIZON"}
        if last := self._read.get(shard):
            request |= {"ShardIteratorType": "AFTER_SEQUENCE_NUMBER", "SequenceNumber": last}
        try:
            return str(self._emulator.streams.call("get_shard_iterator", request)["ShardIterator"])
        except ClientError as error:
            if not last or error_code(error) != "TrimmedDataAccessException":
                raise
        del self._read[shard]
        return self._iterator(shard)


def _as_lambda_does(value: Any) -> Any:
    return value.timestamp() if isinstance(value, datetime) else base64.b64encode(value).decode()
