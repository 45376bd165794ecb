"""The guard: it closes both gateways while the day's estimate is at the limit.

Each run works out the right state afresh and compares it with the live stages, so a run that
fails halfway, a repeated run and a deploy are all put right by the next.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from minesweeper.service.backend import system_clock
from minesweeper.service.spending import prices
from minesweeper.service.spending.estimate import metered_dollars
from minesweeper.service.spending.settings import GuardSettings
from minesweeper.storage.dynamo.client import (
    AwsClient,
    ClientFactory,
    RetryPolicy,
    default_clients,
    shared_budget,
)
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.spending.ledger import DAY_MS, LEDGER, Estimate, Ledger, Override
from minesweeper.storage.spending.stages import LiveStage

# For each step of a run, so that a service that hangs leaves time for the others.
_STEP = RetryPolicy(connect=2, read=4, budget=10, attempts=4, first_backoff=0.2)


class Status(NamedTuple):
    estimate: Estimate
    limit: int
    closed_by_hand: bool
    errors: list[Exception]
    """What could not be read or done. The estimate may then be too low."""

    @property
    def at_limit(self) -> bool:
        return self.estimate.total >= self.limit

    @property
    def closed(self) -> bool:
        return self.closed_by_hand or self.at_limit


class Guard:
    def __init__(
        self,
        settings: GuardSettings,
        clients: ClientFactory = default_clients,
        clock: Callable[[], int] = system_clock,
        retry_policy: RetryPolicy = _STEP,
    ) -> None:
        def client(service: str) -> AwsClient:
            return AwsClient(service, clients, retry_policy)

        self._settings = settings
        self._clock = clock
        self._cloudwatch, self._sns = client("cloudwatch"), client("sns")
        self._ledger = Ledger(Database(client("dynamodb"), {LEDGER.name: settings.ledger}))
        gateway = client("apigatewayv2")
        self.stages = [LiveStage(gateway, stage) for stage in (settings.http, settings.socket)]

    def status(self) -> Status:
        """It changes nothing."""
        day = self._clock() // DAY_MS
        errors: list[Exception] = []
        override = Override()
        dollars: dict[str, float] = {}
        with _step(errors):
            dollars |= metered_dollars(self._cloudwatch, self._settings, day)
        # After the metrics, which take seconds: the operator may close the stage meanwhile.
        with _step(errors):
            override = self._ledger.override()
            for name, amount in self._ledger.estimate(day).dollars.items():
                # A metric that goes missing must not reopen the site.
                dollars[name] = max(amount, dollars.get(name, 0))
            dollars["Sign-ups"] = self._ledger.sign_ups(day) * prices.SIGN_UP
        limit = max(self._settings.daily_limit, override.limit if override.day == day else 0)
        return Status(Estimate(day, dollars), limit, override.closed, errors)

    def run(self) -> Status:
        """Part of the facts can be enough to close, but never to open."""
        status = self.status()
        if status.closed or not status.errors:
            self._enforce(status)
        return status

    def close_by_hand(self) -> Status:
        self._ledger.save_override(self._ledger.override()._replace(closed=True))
        return self.run()

    def reopen_by_hand(self, extra_dollars: int) -> Status:
        """If the day is at its limit, it may spend `extra_dollars` more than it has."""
        status = self.status()
        override = self._ledger.override()._replace(closed=False)
        if status.at_limit:
            limit = math.ceil(status.estimate.total) + extra_dollars
            override = override._replace(day=status.estimate.day, limit=limit)
            status = status._replace(limit=limit)
        self._ledger.save_override(override)
        status = status._replace(closed_by_hand=False)
        self._enforce(status)
        return status

    def _enforce(self, status: Status) -> None:
        stage_errors: list[Exception] = []
        for stage in self.stages:
            with _step(stage_errors):
                if status.closed:
                    stage.close()
                else:
                    stage.open()
        if not status.errors or status.at_limit:
            with _step(status.errors):
                self._ledger.save_estimate(status.estimate)
        if not stage_errors:
            with _step(status.errors):
                self._tell_owner(status)
        status.errors.extend(stage_errors)

    def _tell_owner(self, status: Status) -> None:
        """Once for each change. The mail goes before its record, so a failure repeats it."""
        notice, subject, text = _notice(status, self._settings.stage)
        if notice != self._ledger.last_notice():
            mail = {"TopicArn": self._settings.topic, "Subject": subject, "Message": text}
            self._sns.call("publish", mail)
            self._ledger.save_notice(notice)


@contextmanager
def _step(errors: list[Exception]) -> Iterator[None]:
    try:
        with shared_budget():
            yield
    except Exception as error:
        errors.append(error)


def describe(status: Status) -> str:
    amounts = sorted(status.estimate.dollars.items(), key=lambda item: -item[1])
    total = f"Estimated since 00:00 UTC: ${status.estimate.total:,.2f} of ${status.limit:,}"
    return "\n".join([total, *(f"  {name}: ${dollars:,.2f}" for name, dollars in amounts)])


def _notice(status: Status, stage: str) -> tuple[str, str, str]:
    """What tells this state from another, and a mail's subject and text."""
    name, reopen = f"Minesweeper-{stage}", f"`minesweeper admin --stage {stage} reopen`"
    if status.closed_by_hand:
        notice, subject = "by hand", f"{name} was closed by hand"
        advice = f"It stays closed until you run {reopen}."
    elif status.at_limit:
        notice, subject = f"{status.estimate.day} {status.limit}", f"{name} is closed at its limit"
        advice = (
            f"It reopens at midnight UTC. To reopen it sooner, run {reopen}, or deploy a higher "
            "daily_limit. The access log shows who called what."
        )
    else:
        notice, subject, advice = "", f"{name} has reopened", "There is nothing to do."
    return notice, subject, f"{subject}. {advice}\n\n{describe(status)}"
