"""Pricing a day's use from the stage's own metrics. Where they leave a doubt, it errs high."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.service.spending import prices
from minesweeper.service.spending.settings import GuardSettings
from minesweeper.storage.dynamo.client import AwsClient
from minesweeper.storage.spending.metrics import Metric, day_total


class Charge(NamedTuple):
    name: str
    metric: Metric
    per_unit: float
    per_sample: float = 0


def charges(settings: GuardSettings) -> Iterator[Charge]:
    def gateway(api_id: str, name: str) -> Metric:
        return Metric("AWS/ApiGateway", name, {"ApiId": api_id})

    http, socket = settings.http.api_id, settings.socket.api_id
    # Throttled requests count too: AWS does not promise that they are free.
    yield Charge("HTTP requests", gateway(http, "Count"), prices.HTTP_REQUEST)
    # Bytes in are free, but this price more than covers the extra units of a large request.
    yield Charge("Data transfer", gateway(http, "DataProcessed"), prices.GIGABYTE_SENT / 1e9)
    yield Charge("Open sockets", gateway(socket, "ConnectCount"), prices.SOCKET)
    yield Charge("Messages and pushes", gateway(socket, "MessageCount"), prices.MESSAGE)
    service = {"service": f"minesweeper-{settings.stage}"}
    oversized = Metric("Minesweeper", "ExtraMessageUnits", service)
    yield Charge("Messages and pushes", oversized, prices.GATEWAY_UNIT)

    milliseconds = [gateway(api_id, "IntegrationLatency") for api_id in (http, socket)]
    milliseconds += [
        Metric("AWS/Lambda", "Duration", {"FunctionName": name}) for name in settings.functions
    ]
    for metric in milliseconds:
        yield Charge("Functions and logs", metric, prices.LAMBDA_SECOND / 1000, prices.INVOCATION)

    for table, index in settings.tables:
        places = [{"TableName": table}]
        if index:
            places.append({"TableName": table, "GlobalSecondaryIndexName": index})
        for place in places:
            for kind, price in (("Read", prices.READ_UNIT), ("Write", prices.WRITE_UNIT)):
                units = Metric("AWS/DynamoDB", f"Consumed{kind}CapacityUnits", place)
                yield Charge(f"Table {kind.lower()}s", units, price)


def metered_dollars(cloudwatch: AwsClient, settings: GuardSettings, day: int) -> dict[str, float]:
    dollars: dict[str, float] = defaultdict(float)
    for charge in charges(settings):
        total = day_total(cloudwatch, charge.metric, day)
        dollars[charge.name] += total.sum * charge.per_unit + total.samples * charge.per_sample
    return dict(dollars)
