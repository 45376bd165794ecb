"""Stops a deploy that would take a stage's tables from it, for any reason but a new restore.

The deployed stack's own template is the record, so the check holds on any operator's machine and
for a stage of any release.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import boto3
from aws_cdk import App, Aws, CfnRule, Fn, Stack
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from infra.settings import StackSettings
from infra.storage.restore_tags import read_restore
from minesweeper.storage.dynamo.schema import PLAYERS

# The construct that holds them, with which their logical ids begin.
_SCOPE = "Tables"
# CloudFormation makes a new, empty table when one of these changes.
_REPLACING = ("TableName", "KeySchema", "LocalSecondaryIndexes", "ImportSourceSpecification")
# A synth with no network should not wait long to find that out.
_BRIEF = Config(connect_timeout=5, read_timeout=20, retries={"total_max_attempts": 3})
_UNCHECKED = (
    "This template cannot be deployed, as it was not checked against the stage's tables: {why}. "
    "Run `npx cdk deploy` with the stage's credentials."
)

Tables = dict[str, dict[str, Any]]


class TablesWouldChange(Exception):
    """The message says what would be lost, and what to do."""


class Unchecked(Exception):
    """The deployed stack could not be read."""


class Deployed(NamedTuple):
    tables: Tables
    """By logical id. Empty before a first deploy."""
    players_table: str = ""
    replaced_by_restore: str | None = None
    """The players table that the settings' finished restore was made from."""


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
        deployed = Deployed({})
    template = app.synth().get_stack_by_name(stack.stack_name).template
    check_tables(settings, deployed, tables_in(template))


def read_deployed(
    settings: StackSettings,
    environment: Mapping[str, str],
    new_client: Callable[..., Any] = boto3.client,
) -> Deployed:
    # The CDK CLI sets these from the credentials that it will deploy with.
    account, region = environment.get("CDK_DEFAULT_ACCOUNT"), environment.get("CDK_DEFAULT_REGION")
    if not account:
        raise Unchecked("it was made without AWS credentials")

    def client(service: str) -> Any:
        return new_client(service, region_name=region, config=_BRIEF)

    # The CLI does not pass its --profile on.
    hint = "if you gave --profile, set AWS_PROFILE instead"
    try:
        if (ours := client("sts").get_caller_identity()["Account"]) != account:
            raise Unchecked(f"the credentials are for account {ours}, not {account} ({hint})")
        cloudformation = client("cloudformation")
        if not (players := _outputs(cloudformation, settings.stack_name).get(PLAYERS.output)):
            return Deployed({})
        body = cloudformation.get_template(StackName=settings.stack_name)["TemplateBody"]
        restored = settings.restored_table_name(PLAYERS)
        is_new = restored not in (None, players)
        restore = read_restore(client("dynamodb"), restored) if restored and is_new else None
    except (BotoCoreError, ClientError) as error:
        raise Unchecked(f"{str(error)[:400].rstrip('.')} ({hint})") from None
    return Deployed(tables_in(body), players, restore.replaces if restore else None)


def tables_in(template: Mapping[str, Any]) -> Tables:
    return {
        # Through JSON, so that botocore's ordered mappings and CDK's lists compare as plain data.
        name: json.loads(json.dumps({key: resource["Properties"].get(key) for key in _REPLACING}))
        for name, resource in template["Resources"].items()
        if resource["Type"] == "AWS::DynamoDB::Table" and name.startswith(_SCOPE)
    }


def check_tables(settings: StackSettings, deployed: Deployed, wanted: Tables) -> None:
    lost = [name for name, table in deployed.tables.items() if wanted.get(name) != table]
    if not lost:
        return
    stage, label = settings.stage, _label_of(deployed.tables)
    if settings.restored == label:
        raise TablesWouldChange(
            f"This deploy would replace {', '.join(lost)} of stage {stage} with empty tables, "
            "as infra/ gives them another logical id, name or key. Undo that change."
        )
    remedy = f'Set "restored": "{label}" in' if label else 'Remove "restored" from'
    remedy += f" stages.{stage} in cdk.json."
    if settings.restored is None:
        raise TablesWouldChange(
            f"Stage {stage} runs on restored tables, which this deploy would swap for empty ones. "
            + remedy
        )
    if deployed.replaced_by_restore != deployed.players_table:
        raise TablesWouldChange(
            f"{settings.restored} is not a finished restore of the tables that stage {stage} now "
            f"uses. {remedy} Or, to switch to it, first run `python -m infra.restore` to its end."
        )
    if settings.disposable:
        raise TablesWouldChange(
            "CloudFormation imports only tables that it keeps: switch to the restore first, and "
            "turn disposable on in a later deploy."
        )


def _label_of(tables: Tables) -> str | None:
    names = (table["TableName"] for table in tables.values() if table["TableName"])
    return next((name.rpartition("-")[2] for name in names), None)


def _outputs(cloudformation: Any, stack_name: str) -> dict[str, str]:
    """None before a deploy has succeeded."""
    try:
        [stack] = cloudformation.describe_stacks(StackName=stack_name)["Stacks"]
    except ClientError as error:
        if "does not exist" in str(error):
            return {}
        raise
    return {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", ())}
