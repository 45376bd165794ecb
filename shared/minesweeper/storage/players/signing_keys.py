"""The keys that sign access tokens, kept in Secrets Manager.

A token names its key. Checking one reads the secret only on meeting a key it does not hold, or
when those it holds are five minutes old. So a warm move seldom makes a call, and a key that was
rotated out soon stops working. One rotation signs nobody out: the previous key still checks.
"""

from __future__ import annotations

import hashlib
import logging
import secrets
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from botocore.exceptions import BotoCoreError, ClientError

from minesweeper.storage.dynamo.client import AwsClient, error_code, shared_budget
from minesweeper.storage.errors import Unavailable

REFRESH_SECONDS = 300
# While Secrets Manager fails, play goes on with the keys last read, until they are this old.
MAX_AGE_SECONDS = 3600
RETRY_SECONDS = 60
# Made-up key ids must not turn into a stream of paid calls.
SEARCH_COOLDOWN_SECONDS = 1


class SigningKey(NamedTuple):
    id: str
    secret: str

    @staticmethod
    def of(secret: str) -> SigningKey:
        return SigningKey(hashlib.sha256(secret.encode()).hexdigest()[:8], secret)


def new_secret() -> str:
    return secrets.token_hex(32)


class SigningKeys:
    def __init__(
        self, manager: AwsClient, secret_id: str, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._manager = manager
        self._secret_id = secret_id
        self._monotonic = monotonic
        self._known: dict[str, str] = {}
        self._current: SigningKey | None = None
        self._refresh_at = self._expires_at = self._search_at = float("-inf")

    def current(self) -> SigningKey:
        if self._current is None or self._monotonic() >= self._expires_at:
            return self._read_current()
        if self._monotonic() >= self._refresh_at:
            self._refresh_at = self._monotonic() + RETRY_SECONDS
            try:
                # A budget of its own, so that a failure leaves the request its time for storage.
                with shared_budget():
                    return self._read_current()
            except Unavailable as error:
                logging.getLogger(__name__).warning("Using the signing keys last read: %s", error)
        return self._current

    def find(self, key_id: str) -> str | None:
        if key_id in self._known:
            # It forgets the keys that were rotated out.
            self.current()
        if (secret := self._known.get(key_id)) or self._monotonic() < self._search_at:
            return secret
        current = self._read_current()
        if current.id == key_id:
            return current.secret
        previous = self._read("AWSPREVIOUS")
        self._known = dict([current, previous] if previous else [current])
        if key_id not in self._known:
            self._search_at = self._monotonic() + SEARCH_COOLDOWN_SECONDS
        return self._known.get(key_id)

    def rotate(self) -> None:
        self._manager.call(
            "put_secret_value",
            # The token makes a retry after a lost reply the same rotation, not a second one.
            {
                "SecretId": self._secret_id,
                "SecretString": new_secret(),
                "ClientRequestToken": secrets.token_hex(16),
            },
        )
        self._current = None

    def _read_current(self) -> SigningKey:
        current = self._read("AWSCURRENT")
        if current is None:
            raise Unavailable("the signing secret is missing or empty")
        if current != self._current:
            self._known = dict([current])
            self._search_at = float("-inf")
        self._current = current
        self._refresh_at = self._monotonic() + REFRESH_SECONDS
        self._expires_at = self._monotonic() + MAX_AGE_SECONDS
        return current

    def _read(self, stage: str) -> SigningKey | None:
        request = {"SecretId": self._secret_id, "VersionStage": stage}
        try:
            reply: dict[str, Any] = self._manager.call("get_secret_value", request)
        except ClientError as error:
            if error_code(error) == "ResourceNotFoundException":
                return None
            raise Unavailable(f"the signing secret: {error_code(error)}") from None
        except BotoCoreError as error:
            raise Unavailable(f"the signing secret: {type(error).__name__}") from None
        return SigningKey.of(reply["SecretString"]) if reply.get("SecretString") else None
