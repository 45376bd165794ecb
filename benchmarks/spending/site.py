"""A stage, a minute at a time: traffic through its live throttles, its metrics, and its bill.

The bill has its own prices, so that it checks the guard's.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from benchmarks.spending.aws import Aws
from infra.api.throttles import http_throttles, socket_throttles
from infra.settings import StackSettings
from infra.spending import capacity
from minesweeper.service.spending.guard import Guard, Status
from minesweeper.service.spending.settings import SIGN_UPS_VARIABLE, GuardSettings
from minesweeper.service.spending.sign_ups import SignUps, SignUpsFull
from minesweeper.storage.dynamo.schema import TABLES
from minesweeper.storage.spending.ledger import LEDGER

DAY = 1440
FIRST_DAY = 20_820
HTTP, SOCKET, POOL = "http", "socket", "pool"
_GATEWAY, _MILLION = "AWS/ApiGateway", 1e6


class Load(NamedTuple):
    """Calls to one route, and what each uses."""

    api: str
    key: str
    rate: float
    """Offered, a second."""
    ms: float = 15
    kilobytes: float = 2
    table: str = "games"
    on_index: bool = False
    reads: float = 0
    writes: float = 0
    pushes: float = 0
    worker_ms: float = 0


class Site:
    def __init__(self, seed: int, hour: float = 0, **settings: Any) -> None:
        self.aws = Aws(seed)
        self.aws.minute = FIRST_DAY * DAY + int(hour * 60)
        self.bills: dict[int, float] = defaultdict(float)
        """By day."""
        self.throttled = 0.0
        self.closed_minutes = 0
        self.sign_ups = 0
        self.guard_runs: Callable[[], bool] = lambda: True
        self.status: Status | None = None
        self.deploy(**settings)

    def deploy(self, *, keeps_variables: bool = False, **given: Any) -> None:
        """A stage whose template is the same is left as it is."""
        before = getattr(self, "told", None)
        self.settings = settings = StackSettings(**given)
        self.told = told = GuardSettings(
            settings.stage,
            settings.daily_limit,
            http_throttles(HTTP, settings),
            socket_throttles(SOCKET, "v1", settings),
            [(table.name, table.index.name if table.index else None) for table in TABLES],
            ["worker", "trigger"],
            "ledger",
            "topic",
        )
        for stage in (told.http, told.socket):
            if not before or stage not in (before.http, before.socket):
                self.aws.deploy(stage, keeps_variables=keeps_variables)
        self.guard = Guard(told, self.aws.clients, self.aws.clock)
        variables = {LEDGER.variable: "ledger", SIGN_UPS_VARIABLE: str(capacity.sign_ups(settings))}
        self._trigger = SignUps(variables, self.aws.clients, self.aws.clock)

    @property
    def rates(self) -> list[float]:
        stages = (self.told.http, self.told.socket)
        return [self.aws.rate(it.api_id, key) for it in stages for key in (*it.rates, "any other")]

    @property
    def closed(self) -> bool:
        return not any(self.rates)

    @property
    def open(self) -> bool:
        """At just the deployed rates."""
        stages = (self.told.http, self.told.socket)
        return self.rates == [
            rate for it in stages for rate in (*it.rates.values(), it.default_rate)
        ]

    def run(self, minutes: int, loads: Iterable[Load] = ()) -> None:
        for _ in range(minutes):
            self.closed_minutes += self.closed
            # What is left of the account's quotas, and of each table's maximum, this minute.
            self._left: Counter[object] = Counter()
            self._left.update(calls=600_000, ms=60_000_000)
            for load in loads:
                self._sign_up(load) if load.api == POOL else self._serve(load)
            self.aws.next_minute()
            self.aws.calls.clear()
            if self.guard_runs():
                self.status = self.guard.run()

    def run_until_closed(self, loads: Iterable[Load]) -> None:
        while not self.closed and self.aws.minute < (FIRST_DAY + 1) * DAY - 1:
            self.run(1, loads)

    def _charge(self, per_million: float) -> None:
        self.bills[self.aws.minute // DAY] += per_million / _MILLION

    def _take(self, what: object, wanted: float, most: float = 0) -> float:
        taken = min(wanted, self._left.setdefault(what, int(most)))
        self._left[what] -= int(taken)
        return taken

    def _serve(self, load: Load) -> None:
        record, api = self.aws.record, load.api
        offered = 60 * load.rate
        calls = self._take("calls", min(offered, 60 * self.aws.rate(api, load.key)))
        self.throttled += offered - calls
        ms = self._take("ms", calls * load.ms)
        record(_GATEWAY, "IntegrationLatency", ms, calls, ApiId=api)
        self._charge(calls * (0.20 + 0.50) + ms / 1000 * 13.33)
        if api == HTTP:
            # Whether AWS counts what it throttles is not known. The later closing is if not.
            record(_GATEWAY, "Count", calls, ApiId=api)
            record(_GATEWAY, "DataProcessed", calls * load.kilobytes * 1024, ApiId=api)
            self._charge(calls * (1 + load.kilobytes * 0.09))
        elif load.key == "$connect":
            record(_GATEWAY, "ConnectCount", calls, ApiId=api)
            self._charge(calls * 120 * 0.25)
        else:
            pushes = self._take("calls", calls * load.pushes)
            extra = calls * (math.ceil(load.kilobytes / 32) - 1)
            record(_GATEWAY, "MessageCount", 2 * calls + pushes, ApiId=api)
            record("Minesweeper", "ExtraMessageUnits", extra, service=self.settings.service_name)
            self._charge(2 * calls + extra + pushes + (calls + pushes) * 2 * 0.09)
        worker_ms = self._take("ms", calls * load.worker_ms)
        record("AWS/Lambda", "Duration", worker_ms, calls, FunctionName="worker")
        self._charge(worker_ms / 1000 * 13.33 + (calls * 0.20 if worker_ms else 0))
        self._use_table(load, calls)

    def _use_table(self, load: Load, calls: float) -> None:
        place = {"TableName": load.table}
        if load.on_index:
            place["GlobalSecondaryIndexName"] = dict(self.told.tables)[load.table] or ""
        for kind, each, most, price in (
            ("Read", load.reads, capacity.read_units(self.settings), 0.125),
            ("Write", load.writes, capacity.write_units(self.settings), 0.625),
        ):
            units = self._take((kind, *place.values()), calls * each, 60 * most)
            self.throttled += (calls * each - units) / (each or 1)
            self.aws.record("AWS/DynamoDB", f"Consumed{kind}CapacityUnits", units, 1, **place)
            self._charge(units * price)

    def _sign_up(self, load: Load) -> None:
        calls = int(60 * min(load.rate, 50))
        with suppress(SignUpsFull):
            for _ in range(calls):
                self._trigger.admit()
                self.sign_ups += 1
                self._charge(15_000)
        self.aws.record("AWS/Lambda", "Duration", calls * 5, calls, FunctionName="trigger")
        self._charge(calls * (0.20 + 0.375 + 0.005 * 13.33))
