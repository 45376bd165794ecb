"""The real handlers on embedded moto, called without a socket, under a clock that tests set.

Every call is also held to its route's row in the table: its grants and its documented errors.
"""

import itertools
import re
from dataclasses import replace
from datetime import datetime
from functools import cache

import httpx

from minesweeper.api.reference.openapi import document
from minesweeper.api.routes import ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.backend import connect
from minesweeper.service.hold_times import NO_HOLDS
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.functions import load
from minesweeper_app.local.gateway.events import gateway_event, http_response
from tests.support.api.client import Guest, clearing, expect
from tests.support.api.wiretap import Wiretap, check_as_dynamodb_would, granted

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
# Beginner boards whose 3BV from the top left is so low that review passes any time from 100 ms.
EASY_SEEDS = {"classic": "easy-87", "no_guess": "easy-93"}

_PATHS = [(route, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route.path))) for route in ROUTES]
_openapi = cache(document)


def ms(instant):
    return round(datetime.fromisoformat(instant).timestamp() * 1000)


class Site:
    def __init__(
        self,
        now="2027-01-01T12:00:00Z",
        *,
        aws=None,
        clients=None,
        retry_policy=BACKGROUND,
        hold_under=NO_HOLDS,
    ):
        """No win is held unless a test asks for it, since `win` plays at any speed."""
        self.hold_under = hold_under
        self.now = ms(now)
        self.aws = aws or EmbeddedAws()
        self.tap = Wiretap(clients or self.aws.clients)
        self.next_seed = None
        self.slept = []
        self.cpu_ms = 0
        """What each costly request is taken to cost."""
        self.address = "192.0.2.1"
        self._seeds = (f"{number:032x}" for number in itertools.count(0x5EED))
        self._cpu_used = 0
        self._retry_policy = retry_policy
        self.go_cold()
        self.http = httpx.Client(transport=httpx.MockTransport(self._answer), base_url="http://api")

    def go_cold(self):
        """As a new Lambda instance, which has read no key yet."""
        settings = self.aws.settings._replace(hold_under=self.hold_under)
        backend = connect(settings, self.tap.clients, self._retry_policy)
        self.backend = replace(
            backend,
            clock=lambda: self.now,
            new_seed=self._new_seed,
            sleep=self.slept.append,
            cpu_clock=self._cpu_clock,
        )

    def guest(self, name=None):
        return Guest(self.http, name)

    def sign_in(self, subject, issuer="https://id.example", **body):
        """As the gateway calls the route once its authorizer has accepted a token."""
        claims = {"iss": issuer, "sub": subject}
        return self.http.post("/v1/accounts", json=body, extensions={"claims": claims})

    def win(self, guest, time_ms, mode="classic", seed=None, flag=False, **order):
        """Win in exactly `time_ms`, which the clock moves on by. A `flag` is set and removed."""
        self.next_seed = seed = seed or EASY_SEEDS[mode]
        guest.refresh()
        game = guest.start(mode=mode, **order)
        first, *rest = clearing(game, seed)
        flags = [("flag", 0, 0), ("unflag", 0, 0)] if flag else []
        game = guest.play(game, *flags, first)
        self.now += time_ms
        if time_ms >= HOUR:
            guest.refresh()
        game = guest.play(game, *rest)
        assert (game["status"], game["result"]["time_ms"]) == ("won", time_ms)
        return game

    def lose(self, guest, **order):
        guest.refresh()
        game = guest.start(**order)
        cells = itertools.product(range(game["rows"]), range(game["cols"]))
        return guest.play(game, *[("reveal", *cell) for cell in cells][:100])

    def board(self, difficulty="beginner", **params):
        return expect(self.http.get(f"/v1/leaderboards/{difficulty}", params=params))

    def ranking(self, difficulty="beginner", **params):
        entries = self.board(difficulty, **params)["entries"]
        return [(entry["rank"], entry["player"]["name"], entry["time_ms"]) for entry in entries]

    def deliver(self, worker, records):
        """The sequence numbers of the records that failed."""
        with self.tap.listening() as calls:
            reply = load(worker.name)({"Records": records}, self.backend)
        _check(calls, worker.grants)
        return [failure["itemIdentifier"] for failure in reply["batchItemFailures"]]

    def settle(self):
        """Deliver stream records until none is left."""
        while waiting := [(w, records) for w in WORKERS if (records := self.aws.take(w))]:
            for worker, records in waiting:
                assert self.deliver(worker, records) == []

    def items(self, table):
        return list(self.aws.store.select(table, "ORDER BY rowid").values())

    def everything(self):
        return {table: self.items(table) for table in self.aws.settings.tables}

    def _cpu_clock(self):
        self._cpu_used += self.cpu_ms
        return self._cpu_used

    def _new_seed(self):
        seed, self.next_seed = self.next_seed or next(self._seeds), None
        return seed

    def _answer(self, request):
        route, match = next(
            (route, match)
            for route, path in _PATHS
            if route.method == request.method and (match := path.fullmatch(request.url.path))
        )
        scope = {
            "method": request.method,
            "path": request.url.path,
            "raw_path": request.url.raw_path,
            "query_string": request.url.query,
            "headers": [(name.lower(), value) for name, value in request.headers.raw],
            "client": (self.address, 0),
            "http_version": "1.1",
        }
        event = gateway_event(scope, request.content, route.key, match.groupdict(), "request-1")
        if claims := request.extensions.get("claims"):
            event["requestContext"]["authorizer"] = {"jwt": {"claims": claims}}
        with self.tap.listening() as calls:
            result = load(route.name)(event, self.backend)
        _check(calls, route.grants)
        assert route.needs_key or all(call.operation != "GetSecretValue" for call in calls)

        status, body = result["statusCode"], http_response(result).body
        reply = httpx.Response(status, headers=result["headers"], content=body)
        documented = _openapi()["paths"][route.path][route.method.lower()]["responses"][str(status)]
        assert status < 400 or f"`{reply.json()['code']}`" in documented["description"]
        return reply


def _check(calls, grants):
    for call in calls:
        assert call.needs <= granted(grants), f"the role does not allow {call.needs}"
        check_as_dynamodb_would(call)
