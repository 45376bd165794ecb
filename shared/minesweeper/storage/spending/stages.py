"""Closing and opening a gateway's stage, by its throttles."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from minesweeper.storage.dynamo.client import AwsClient

# A stage variable, written together with the throttles: CLOSED, or which rates were last set.
MARKER = "daily_limit"
CLOSED = "closed"


class Stage(NamedTuple):
    """As deployed. Rates are in requests a second."""

    api_id: str
    name: str
    default_rate: int
    rates: Mapping[str, int]
    """Of every route, by its key."""


def throttle(rate: int) -> dict[str, int]:
    """In the form that both CloudFormation and the gateway's API take."""
    return {"ThrottlingRateLimit": rate, "ThrottlingBurstLimit": 2 * rate}


class LiveStage:
    """It compares with the gateway on every call, since a deploy can change a stage at any time."""

    def __init__(self, gateway: AwsClient, stage: Stage) -> None:
        self._gateway = gateway
        self._stage = stage
        self._name = {"ApiId": stage.api_id, "StageName": stage.name}

    def is_closed(self) -> bool:
        return _lets_nothing_in(self._read())

    def close(self) -> None:
        live = self._read()
        if not _lets_nothing_in(live) or marker_of(live) != CLOSED:
            # A route's own throttle overrides the default.
            keys = live.get("RouteSettings", {}).keys() & self._stage.rates.keys()
            self._set(live, 0, dict.fromkeys(keys, 0), CLOSED)

    def open(self) -> None:
        """Sets the deployed rates once after a closing or a deploy, so it leaves alone what an
        operator then changes in the console."""
        stage, live = self._stage, self._read()
        rates = repr((stage.default_rate, sorted(stage.rates.items())))
        marker = f"open-{hashlib.sha256(rates.encode()).hexdigest()[:12]}"
        if marker_of(live) != marker:
            self._set(live, stage.default_rate, stage.rates, marker)

    def _read(self) -> dict[str, Any]:
        return self._gateway.call("get_stage", self._name)

    def _set(
        self, live: dict[str, Any], default_rate: int, rates: Mapping[str, int], marker: str
    ) -> None:
        # The gateway keeps the settings of a deleted route, and then refuses every update.
        for key in sorted(live.get("RouteSettings", {}).keys() - self._stage.rates.keys()):
            self._gateway.call("delete_route_settings", {**self._name, "RouteKey": key})
        changes = {
            "DefaultRouteSettings": throttle(default_rate),
            "RouteSettings": {key: throttle(rate) for key, rate in rates.items()},
            "StageVariables": {**live.get("StageVariables", {}), MARKER: marker},
        }
        self._gateway.call("update_stage", {**self._name, **changes})


def marker_of(live: dict[str, Any]) -> str:
    return str(live.get("StageVariables", {}).get(MARKER, ""))


def _lets_nothing_in(live: dict[str, Any]) -> bool:
    settings = (live.get("DefaultRouteSettings", {}), *live.get("RouteSettings", {}).values())
    return all(throttle(0).items() <= it.items() for it in settings)
