"""Synthesizing with an eye on the deployed stack: its tables stay, and so does a closing."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import boto3
from aws_cdk import App, Aws, CfnRule, Fn, Stack
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from infra.api.stage import keep_closed
from infra.cli_profile import cli_profile
from infra.settings import StackSettings
from infra.storage.table_check import DeployedTables, check_tables, read_tables, tables_in
from minesweeper.service.spending.settings import GUARD_OUTPUT
from minesweeper.storage.spending.stages import CLOSED, marker_of

# A synth with no network should not wait long to find that out.
_BRIEF = Config(connect_timeout=5, read_timeout=20, retries={"total_max_attempts": 3})
_UNCHECKED = (
    "This template cannot be deployed, as it was not checked against the stage's tables: {why}. "
    "Run `npx cdk deploy` with the stage's credentials."
)
_STAYS_CLOSED = "Note: stage {stage} is closed, and this deploy leaves it so. The guard reopens it."


class Unchecked(Exception):
    """The deployed stack could not be read."""


class Deployed(NamedTuple):
    tables: DeployedTables
    is_closed: bool = False


def synth_checked(
    app: App, stack: Stack, settings: StackSettings, environment: Mapping[str, str]
) -> None:
    """A synth needs no credentials, but without them its template refuses to be deployed."""
    try:
        deployed = read_deployed(settings, environment)
    except Unchecked as why:
        message = _UNCHECKED.format(why=why)
        print(f"Note: {message}", file=sys.stderr)
        never = Fn.condition_equals(Aws.ACCOUNT_ID, "unchecked")
        CfnRule(stack, "TablesWereChecked").add_assertion(never, message)
        deployed = Deployed(DeployedTables({}))
    if deployed.is_closed:
        print(_STAYS_CLOSED.format(stage=settings.stage), file=sys.stderr)
        keep_closed(stack)
    template = app.synth().get_stack_by_name(stack.stack_name).template
    check_tables(settings, deployed.tables, tables_in(template))


def read_deployed(
    settings: StackSettings,
    environment: Mapping[str, str],
    new_session: Callable[..., Any] = boto3.Session,
) -> Deployed:
    # The CDK CLI sets these from the credentials that it will deploy with.
    account, region = environment.get("CDK_DEFAULT_ACCOUNT"), environment.get("CDK_DEFAULT_REGION")
    if not account:
        raise Unchecked("it was made without AWS credentials")

    def client(service: str) -> Any:
        return session.client(service, config=_BRIEF)

    hint = "AWS_PROFILE chooses the credentials"
    try:
        session = new_session(profile_name=cli_profile(), region_name=region)
        if (ours := client("sts").get_caller_identity()["Account"]) != account:
            raise Unchecked(f"the credentials are for account {ours}, not {account} ({hint})")
        outputs = _outputs(client("cloudformation"), settings.stack_name)
        is_closed = GUARD_OUTPUT in outputs and _is_closed(client("apigatewayv2"), outputs)
        return Deployed(read_tables(settings, outputs, client), is_closed)
    except (BotoCoreError, ClientError) as error:
        raise Unchecked(f"{str(error)[:400].rstrip('.')} ({hint})") from None


def _outputs(cloudformation: Any, stack_name: str) -> dict[str, str]:
    """None before a deploy has succeeded."""
    try:
        [stack] = cloudformation.describe_stacks(StackName=stack_name)["Stacks"]
    except ClientError as error:
        if "does not exist" in str(error):
            return {}
        raise
    return {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", ())}


def _is_closed(gateway: Any, outputs: Mapping[str, str]) -> bool:
    """Both gateways close together, and the socket's URL always has its API's id."""
    url = urlsplit(outputs["SocketUrl"])
    live = gateway.get_stage(ApiId=url.netloc.partition(".")[0], StageName=url.path.lstrip("/"))
    return marker_of(live) == CLOSED
