"""Embedded Secrets Manager: the current and previous value of the one signing secret."""

from __future__ import annotations

import json
import uuid
from typing import Any

from minesweeper.storage.players.signing_keys import new_secret
from minesweeper_app.local.dynamo.store import SECRET, Store
from minesweeper_app.local.errors import AwsError

_CURRENT, _PREVIOUS = ("AWSCURRENT", ""), ("AWSPREVIOUS", "")


class Secret:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name
        if not store.get(SECRET, _CURRENT):
            self._put(new_secret(), str(uuid.uuid4()))

    def call(self, operation: str, request: dict[str, Any]) -> str:
        if operation not in ("GetSecretValue", "PutSecretValue"):
            raise AwsError("UnknownOperationException", f"{operation} is not offered locally")
        stage = request.get("VersionStage", "AWSCURRENT")
        if request["SecretId"] == self._name and operation == "PutSecretValue":
            self._put(request["SecretString"], request["ClientRequestToken"])
        if request["SecretId"] != self._name or not (value := self._store.get(SECRET, (stage, ""))):
            raise AwsError("ResourceNotFoundException", "There is no such secret value")
        return json.dumps({"Name": self._name, "VersionStages": [stage], **value})

    def _put(self, value: str, version: str) -> None:
        with self._store.transaction():
            stages = self._store.select(SECRET)
            if all(stage["VersionId"] != version for stage in stages.values()):
                self._store.put(SECRET, _PREVIOUS, stages.get(_CURRENT))
                self._store.put(SECRET, _CURRENT, {"SecretString": value, "VersionId": version})
