"""Embedded Secrets Manager: the current and previous value of the one signing secret."""

from __future__ import annotations

import json
import uuid
from typing import Any

from minesweeper.storage.players.signing_keys import new_secret
from minesweeper_app.local.dynamo.store import Change, Store
from minesweeper_app.local.errors import AwsError

_SHELF = "secret"


class Secret:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name
        self._stages = store.shelves[_SHELF]
        if not self._stages:
            self._put(new_secret(), str(uuid.uuid4()))

    def call(self, operation: str, request: dict[str, Any]) -> str:
        if operation not in ("GetSecretValue", "PutSecretValue"):
            raise AwsError("UnknownOperationException", f"{operation} is not offered locally")
        with self._store.lock:
            return self._call(operation, request)

    def _call(self, operation: str, request: dict[str, Any]) -> str:
        stage = request.get("VersionStage", "AWSCURRENT")
        if request["SecretId"] != self._name or (stage,) not in self._stages:
            raise AwsError("ResourceNotFoundException", "There is no such secret value")
        if operation == "PutSecretValue":
            self._put(request["SecretString"], request["ClientRequestToken"])
        return json.dumps({"Name": self._name, "VersionStages": [stage], **self._stages[stage,]})

    def _put(self, value: str, version: str) -> None:
        if all(held["VersionId"] != version for held in self._stages.values()):
            self._store.commit(
                [
                    Change(_SHELF, ("AWSPREVIOUS",), self._stages.get(("AWSCURRENT",))),
                    Change(_SHELF, ("AWSCURRENT",), {"SecretString": value, "VersionId": version}),
                ]
            )
