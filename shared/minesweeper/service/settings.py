"""Where a deployment keeps things, as its functions' environment tells it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, HoldTimes
from minesweeper.storage.dynamo.schema import TABLES

SECRET_VARIABLE = "SIGNING_SECRET"
ISSUER_VARIABLE = "SIGN_IN_ISSUER"
CLIENT_ID_VARIABLE = "SIGN_IN_CLIENT_ID"
USER_POOL_VARIABLE = "USER_POOL_ID"
USER_POOL_OUTPUT = "UserPoolId"
HOLD_UNDER_VARIABLE = "HOLD_UNDER"
HOLD_UNDER_OUTPUT = "HoldUnder"
SOCKET_URL_VARIABLE = "SOCKET_URL"
# botocore reads this one itself: where the WebSocket API takes pushes.
PUSH_URL_VARIABLE = "AWS_ENDPOINT_URL_APIGATEWAYMANAGEMENTAPI"


class SignIn(NamedTuple):
    issuer: str
    client_id: str


class Settings(NamedTuple):
    tables: Mapping[str, str]
    """The deployed name of each table in the schema."""
    secret_id: str
    sign_in: SignIn | None = None
    user_pool_id: str | None = None
    """The stack's own Cognito pool; None with an operator's issuer."""
    hold_under: HoldTimes = DEFAULT_HOLD_UNDER
    socket_url: str = ""
    pushes: bool = False

    @staticmethod
    def from_environment(environment: Mapping[str, str]) -> Settings:
        """A function is told only of what it may use."""
        issuer = environment.get(ISSUER_VARIABLE)
        return Settings(
            {t.name: environment[t.variable] for t in TABLES if t.variable in environment},
            environment.get(SECRET_VARIABLE, ""),
            SignIn(issuer, environment[CLIENT_ID_VARIABLE]) if issuer else None,
            socket_url=environment.get(SOCKET_URL_VARIABLE, ""),
            pushes=PUSH_URL_VARIABLE in environment,
            user_pool_id=environment.get(USER_POOL_VARIABLE),
            hold_under=HoldTimes.parse(environment.get(HOLD_UNDER_VARIABLE)),
        )
