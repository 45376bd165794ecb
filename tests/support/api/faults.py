"""A fault injector between the handlers and storage, in place of a client's HTTP session."""

import itertools
import json
import random
from collections import Counter

from botocore.exceptions import ConnectionClosedError, ReadTimeoutError

from minesweeper.storage.dynamo.client import INTERACTIVE
from minesweeper_app.local.clients import direct_clients
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.api.site import Site

WRITES = ("PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem", "TransactWriteItems")


class Crash(BaseException):
    """The function's process dies: nothing catches this."""


def error(status, code, **more):
    return status, json.dumps({"__type": code, "message": code, **more}).encode()


def ok(reply):
    return 200, json.dumps(reply).encode()


class Faults:
    """Each fault is a method that takes the call and answers in storage's place."""

    def __init__(self, aws, seed=0):
        self.aws = aws
        self.rng = random.Random(seed)
        self.choose = lambda operation, request: None
        """Returns the name of the fault for a call, or None."""
        self.injected = Counter()
        # Stale reads come from a second store, which gets each write late.
        self._past = EmbeddedAws()
        self._writes_behind = []

    def at_random(self, share):
        self.choose = lambda operation, request: (
            self.rng.choice(self.possible(operation, request))
            if self.rng.random() < share
            else None
        )

    def stop(self):
        self.choose = lambda operation, request: None

    def catch_up(self, lag=0):
        while len(self._writes_behind) > lag:
            self._past.answer(*self._writes_behind.pop(0))

    @staticmethod
    def possible(operation, request):
        faults = ["throttle", "server_error", "timeout"]
        batches = request.get("RequestItems", {}).values()
        if operation in WRITES:
            faults += ["lost_reply", "lost_reply", "conflict"]
        elif operation != "GetSecretValue" and not all(
            part.get("ConsistentRead") for part in batches or [request]
        ):
            faults += ["stale", "stale"]
        if batches:
            faults += ["unprocessed"] * 2
        if operation in ("Query", "Scan"):
            faults += ["short_page", "empty_page"]
        return faults

    def answer(self, target, body):
        request = json.loads(body)
        if fault := self.choose(target.partition(".")[2], request):
            self.injected[fault] += 1
            return getattr(self, fault)(target, request)
        return self._forward(target, request)

    def throttle(self, target, request):
        return error(400, "ThrottlingException")

    def server_error(self, target, request):
        return error(500, "InternalServerError")

    def denied(self, target, request):
        return error(400, "AccessDeniedException")

    def timeout(self, target, request):
        raise ReadTimeoutError(endpoint_url="storage")

    def lost_reply(self, target, request):
        self._forward(target, request)
        raise ConnectionClosedError(endpoint_url="storage")

    def crash_after(self, target, request):
        self._forward(target, request)
        raise Crash

    def conflict(self, target, request):
        if "TransactItems" not in request:
            return error(400, "TransactionConflictException")
        reasons = [{"Code": "None"} for _ in request["TransactItems"]]
        reasons[-1] = {"Code": "TransactionConflict"}
        return error(400, "TransactionCanceledException", CancellationReasons=reasons)

    def unprocessed(self, target, request):
        [(table, batch)] = request["RequestItems"].items()
        reading = isinstance(batch, dict)
        wanted = batch["Keys"] if reading else batch
        cut = self.rng.randrange(len(wanted))
        done, left = (
            {table: batch | {"Keys": part} if reading else part}
            for part in (wanted[:cut], wanted[cut:])
        )
        reply = json.loads(self._forward(target, {"RequestItems": done})[1]) if cut else {}
        if reading:
            return ok({"Responses": reply.get("Responses", {}), "UnprocessedKeys": left})
        return ok({"UnprocessedItems": left})

    def short_page(self, target, request):
        return self._forward(target, request | {"Limit": 1})

    def empty_page(self, target, request):
        if start := request.get("ExclusiveStartKey"):
            return ok({"Items": [], "LastEvaluatedKey": start})
        return ok({"Items": [], "LastEvaluatedKey": {"from": {"S": "the start"}}})

    def stale(self, target, request):
        self.catch_up(lag=self.rng.randint(1, 40))
        return self.frozen(target, request)

    def frozen(self, target, request):
        return self._past.answer(target, self._as_sent(request))

    def _forward(self, target, request):
        status, reply = self.aws.answer(target, body := self._as_sent(request))
        if status == 200 and target.endswith(WRITES):
            self._writes_behind.append((target, body))
        return status, reply

    @staticmethod
    def _as_sent(request):
        if "from" in request.get("ExclusiveStartKey", ()):
            del request["ExclusiveStartKey"]
        return json.dumps(request).encode()


def faulty_site(seed=0, attempts=INTERACTIVE.attempts):
    """With no pauses and no time budget, so that a seed always gives the same faults."""
    aws = EmbeddedAws()
    faults = Faults(aws, seed)
    retry_policy = INTERACTIVE._replace(attempts=attempts, first_backoff=0, budget=3600)
    return Site(aws=aws, clients=direct_clients(faults.answer), retry_policy=retry_policy), faults


class Interleaving:
    """Runs a second request just before the first one's storage call number `turn`."""

    def __init__(self, turn):
        self.turn, self.met = turn, False
        self.site, self.faults = faulty_site()

    def run(self, first, second):
        calls, results = itertools.count(), []

        def interrupt(*_):
            if next(calls) == self.turn:
                self.met = True
                self.faults.stop()
                with self.site.tap.muted():
                    results.append(second())

        self.faults.choose = interrupt
        results.insert(0, first())
        self.faults.stop()
        if not self.met:
            results.append(second())
        return results
