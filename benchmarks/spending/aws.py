"""What the guard calls, in memory. Every request and reply is checked against botocore's models."""

from __future__ import annotations

import copy
import random
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import botocore.session
from botocore import xform_name
from botocore.exceptions import ClientError
from botocore.validate import validate_parameters

from minesweeper.storage.spending.stages import Stage

Json = dict[str, Any]
_valid: set[str] = set()


@cache
def _operations(service: str) -> dict[str, Any]:
    model = botocore.session.get_session().get_service_model(service)
    return {xform_name(name): model.operation_model(name) for name in model.operation_names}


def _check(value: Json, shape: Any) -> None:
    if shape and (seen := f"{shape.name} {value}") not in _valid:
        validate_parameters(value, shape)
        _valid.add(seen)


def _error(code: str) -> ClientError:
    return ClientError({"Error": {"Code": code, "Message": "simulated"}}, "call")


def _series(namespace: str, name: str, dimensions: dict[str, str]) -> tuple[str, ...]:
    return (namespace, name, *(f"{key}={value}" for key, value in sorted(dimensions.items())))


class _Client:
    def __init__(self, send: Callable[..., Json]) -> None:
        self._send = send

    def __getattr__(self, operation: str) -> Callable[..., Json]:
        return partial(self._send, operation)


class Aws:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.minute = 0
        """Since the Unix epoch."""
        self.stages: dict[str, Json] = {}
        self.routes: dict[str, set[str]] = {}
        self.items: dict[str, Json] = {}
        self.mails: list[Json] = []
        self.calls: list[tuple[str, str, Json]] = []
        self.fails: Callable[[str, Json], bool] = lambda operation, request: False
        self.missing = 0.02
        """The chance that a metric is read as empty."""
        self.delays = [1, 2, 3]
        """How many minutes after its own has ended a metric may show."""
        self._late: dict[int, list[tuple[tuple[str, ...], int, float, float]]] = defaultdict(list)
        self._hours: dict[tuple[str, ...], dict[int, Json]] = defaultdict(dict)

    def clients(self, service: str, config: object) -> _Client:
        return _Client(partial(self._call, service))

    def clock(self) -> int:
        return self.minute * 60_000

    def next_minute(self) -> None:
        self.minute += 1
        for series, hour, amount, samples in self._late.pop(self.minute, ()):
            point = self._hours[series].setdefault(hour, {"Sum": 0.0, "SampleCount": 0.0})
            point["Sum"] += amount
            point["SampleCount"] += samples

    def record(
        self, namespace: str, name: str, amount: float, samples: float = 1, **dimensions: str
    ) -> None:
        if amount:
            point = (_series(namespace, name, dimensions), self.minute // 60, amount, samples)
            self._late[self.minute + 1 + self.random.choice(self.delays)].append(point)

    def deploy(self, stage: Stage, *, keeps_variables: bool = False) -> None:
        """CloudFormation sets the template's throttles, and leaves any others."""
        live = self.stages.setdefault(stage.api_id, {"StageName": stage.name, "RouteSettings": {}})
        self.routes[stage.api_id] = set(stage.rates)
        live["DefaultRouteSettings"] = _throttle(stage.default_rate)
        live["RouteSettings"] |= {key: _throttle(rate) for key, rate in stage.rates.items()}
        if not keeps_variables:
            live.pop("StageVariables", None)

    def rate(self, api_id: str, key: str) -> float:
        stage = self.stages[api_id]
        settings = stage["RouteSettings"].get(key, stage["DefaultRouteSettings"])
        return float(settings["ThrottlingRateLimit"])

    def _call(self, service: str, operation: str, /, **request: Any) -> Json:
        model = _operations(service)[operation]
        _check(request, model.input_shape)
        self.calls.append((service, operation, request))
        if self.fails(operation, request):
            raise _error("AccessDeniedException")
        reply: Json = getattr(self, f"_{operation}")(request) or {}
        _check(reply, model.output_shape)
        return reply

    def _get_metric_statistics(self, request: Json) -> Json:
        dimensions = {it["Name"]: it["Value"] for it in request["Dimensions"]}
        hours = self._hours[_series(request["Namespace"], request["MetricName"], dimensions)]
        first, last = (request[name].timestamp() / 3600 for name in ("StartTime", "EndTime"))
        points = [point for hour, point in hours.items() if first <= hour < last]
        if not points or self.random.random() < self.missing:
            return {"Datapoints": []}
        # Two points stand for any number, which keeps a simulated day quick.
        earlier = {name: sum(it[name] for it in points[:-1]) for name in request["Statistics"]}
        return {"Datapoints": [earlier, {name: points[-1][name] for name in earlier}]}

    def _get_stage(self, request: Json) -> Json:
        stage = self.stages[request["ApiId"]]
        if request["StageName"] != stage["StageName"]:
            raise _error("NotFoundException")
        return copy.copy(stage)

    def _update_stage(self, request: Json) -> None:
        stage = self.stages[request["ApiId"]]
        merged = stage["RouteSettings"] | request["RouteSettings"]
        if merged.keys() - self.routes[request["ApiId"]]:
            raise _error("NotFoundException")
        stage |= {name: request[name] for name in ("DefaultRouteSettings", "StageVariables")}
        stage["RouteSettings"] = merged

    def _delete_route_settings(self, request: Json) -> None:
        del self.stages[request["ApiId"]]["RouteSettings"][request["RouteKey"]]

    def _get_item(self, request: Json) -> Json:
        item = self.items.get(request["Key"]["pk"]["S"])
        return {"Item": item} if item else {}

    def _put_item(self, request: Json) -> None:
        self.items[request["Item"]["pk"]["S"]] = request["Item"]

    def _update_item(self, request: Json) -> None:
        """Only the count of sign-ups, whose expressions a test runs on moto."""
        item = self.items.setdefault(request["Key"]["pk"]["S"], {"u": {"N": "0"}})
        count = int(item["u"]["N"])
        if count >= int(request["ExpressionAttributeValues"][":most"]["N"]):
            raise _error("ConditionalCheckFailedException")
        item["u"] = {"N": str(count + 1)}

    def _publish(self, request: Json) -> None:
        self.mails.append(request)


def _throttle(rate: int) -> Json:
    return {"ThrottlingRateLimit": float(rate), "ThrottlingBurstLimit": 2 * rate}
