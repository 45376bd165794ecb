"""boto3 clients that know nothing of the user's AWS profile, credentials or environment."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any, TypeAlias

import boto3
import botocore.session
from botocore import UNSIGNED
from botocore.awsrequest import AWSResponse
from botocore.config import Config

from minesweeper.service.settings import Settings
from minesweeper.storage.dynamo.client import ClientFactory
from minesweeper.storage.dynamo.schema import TABLES

ACCOUNT, REGION = "000000000000", "us-east-1"
SETTINGS = Settings({t.name: f"minesweeper-{t.name}" for t in TABLES}, "minesweeper-signing-key")

Answer: TypeAlias = Callable[[str, bytes], tuple[int, bytes]]
"""From a request's X-Amz-Target header and body to the reply's status and body."""

_using_session = threading.Lock()


@cache
def _session() -> Any:
    variables: Any = botocore.session.Session.SESSION_VARIABLES
    unset: Any = {name: (None, None, *rest) for name, (_, _, *rest) in variables.items()}
    unset["config_file"] = unset["credentials_file"] = (None, None, os.devnull, None)
    unset["ca_bundle"] = variables["ca_bundle"]
    return boto3.Session(
        "local", "local", region_name=REGION, botocore_session=botocore.session.Session(unset)
    )


def endpoint_clients(url: str) -> ClientFactory:
    def make(service: str, config: Config) -> Any:
        with _using_session:
            direct = config.merge(Config(proxies={}))
            return _session().client(service, endpoint_url=url, config=direct)

    return make


def direct_clients(answer: Answer) -> ClientFactory:
    """Clients whose requests go to a function, and never to a socket."""

    def send(request: Any, **_: Any) -> AWSResponse:
        status, body = answer(request.headers["X-Amz-Target"].decode(), request.body)
        headers: Any = {}
        return AWSResponse(request.url, status, headers, SimpleNamespace(stream=lambda: [body]))

    def make(service: str, config: Config) -> Any:
        unsigned = config.merge(Config(signature_version=UNSIGNED))
        client = endpoint_clients("http://embedded.invalid")(service, unsigned)
        client.meta.events.register("before-send", send)
        return client

    return make
