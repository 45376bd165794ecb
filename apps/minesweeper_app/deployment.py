"""A deployed stack's data, reached with the operator's own AWS credentials."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError

from minesweeper.service.backend import Backend, connect
from minesweeper.service.hold_times import HoldTimes
from minesweeper.service.settings import HOLD_UNDER_OUTPUT, USER_POOL_OUTPUT, Settings
from minesweeper.storage.dynamo.client import BACKGROUND, AwsClient, default_clients
from minesweeper.storage.dynamo.schema import TABLES


class DeploymentError(Exception):
    """The message is one line that names the cause."""


@contextmanager
def open_deployment(stage: str) -> Iterator[Backend]:
    try:
        yield connect(_settings_of(f"Minesweeper-{stage}"), retry_policy=BACKGROUND)
    except (BotoCoreError, ClientError) as error:
        raise DeploymentError(f"AWS: {error}") from None


def _settings_of(stack: str) -> Settings:
    cloudformation = AwsClient("cloudformation", default_clients, BACKGROUND)
    described = cloudformation.call("describe_stacks", {"StackName": stack})["Stacks"][0]
    outputs = {found["OutputKey"]: found["OutputValue"] for found in described.get("Outputs", ())}
    try:
        tables = {table.name: outputs[table.output] for table in TABLES}
        return Settings(
            tables,
            outputs["SigningSecret"],
            user_pool_id=outputs.get(USER_POOL_OUTPUT),
            hold_under=HoldTimes.parse(outputs.get(HOLD_UNDER_OUTPUT)),
        )
    except KeyError as missing:
        raise DeploymentError(f"{stack} has no output {missing}: is it fully deployed?") from None
