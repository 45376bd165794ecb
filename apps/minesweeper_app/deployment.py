"""A deployed stack's data, reached with the operator's own AWS credentials."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError

from minesweeper.service.backend import Backend, connect
from minesweeper.service.hold_times import HoldTimes
from minesweeper.service.settings import HOLD_UNDER_OUTPUT, USER_POOL_OUTPUT, Settings
from minesweeper.service.spending.guard import Guard
from minesweeper.service.spending.settings import GUARD_OUTPUT, GuardSettings
from minesweeper.storage.dynamo.client import BACKGROUND, AwsClient, default_clients
from minesweeper.storage.dynamo.schema import TABLES


class DeploymentError(Exception):
    """The message is one line that names the cause."""


class _Outputs(dict[str, str]):
    def __init__(self, stage: str) -> None:
        self._stack = f"Minesweeper-{stage}"
        cloudformation = AwsClient("cloudformation", default_clients, BACKGROUND)
        described = cloudformation.call("describe_stacks", {"StackName": self._stack})["Stacks"][0]
        super().__init__(
            {it["OutputKey"]: it["OutputValue"] for it in described.get("Outputs", ())}
        )

    def __missing__(self, name: str) -> str:
        raise DeploymentError(f"{self._stack} has no output {name!r}: is it fully deployed?")


@contextmanager
def open_deployment(stage: str) -> Iterator[Backend]:
    with _aws_errors():
        outputs = _Outputs(stage)
        settings = Settings(
            {table.name: outputs[table.output] for table in TABLES},
            outputs["SigningSecret"],
            user_pool_id=outputs.get(USER_POOL_OUTPUT),
            hold_under=HoldTimes.parse(outputs.get(HOLD_UNDER_OUTPUT)),
        )
        yield connect(settings, retry_policy=BACKGROUND)


@contextmanager
def open_guard(stage: str) -> Iterator[Guard]:
    """It runs here, with its function's settings, since a flood can keep Lambda from running it."""
    with _aws_errors():
        function = {"FunctionName": _Outputs(stage)[GUARD_OUTPUT]}
        lambda_ = AwsClient("lambda", default_clients, BACKGROUND)
        environment = lambda_.call("get_function_configuration", function)["Environment"]
        settings = GuardSettings.from_environment(environment["Variables"])
        yield Guard(settings, default_clients, retry_policy=BACKGROUND)


@contextmanager
def _aws_errors() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise DeploymentError(f"AWS: {error}") from None
