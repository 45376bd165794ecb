"""The daily count of sign-ups. Anyone can sign up to the user pool, and each is billed."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from minesweeper.service.backend import system_clock
from minesweeper.service.spending.settings import SIGN_UPS_VARIABLE
from minesweeper.storage.dynamo.client import (
    INTERACTIVE,
    AwsClient,
    ClientFactory,
    default_clients,
)
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.spending.ledger import DAY_MS, LEDGER, Ledger


class SignUpsFull(Exception):
    """Cognito shows the message, with a full stop of its own, to the person signing up."""


class SignUps:
    def __init__(
        self,
        environment: Mapping[str, str],
        clients: ClientFactory = default_clients,
        clock: Callable[[], int] = system_clock,
    ) -> None:
        dynamodb = AwsClient("dynamodb", clients, INTERACTIVE)
        self._ledger = Ledger(Database(dynamodb, {LEDGER.name: environment[LEDGER.variable]}))
        self._most = int(environment[SIGN_UPS_VARIABLE])
        self._clock = clock
        # Remembered, so that a flood does not pay for a failed write each time.
        self._full_day: int | None = None

    def admit(self) -> None:
        day = self._clock() // DAY_MS
        if day == self._full_day or not self._ledger.count_sign_up(day, self._most):
            self._full_day = day
            raise SignUpsFull("No more accounts can be made today. You can still play as a guest")
