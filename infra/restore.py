"""Restores a stage's tables to a moment in the past, as new tables for `cdk deploy` to import.

    python -m infra.restore --stage prod --at 2027-01-03T12:00:00Z

It changes nothing that the stage is using, and can be run again if it is cut short.
"""

from __future__ import annotations

import argparse
import sys
import time
from datetime import UTC, datetime
from typing import Any

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from infra.settings import DEFAULT_STAGE, STAGE_TAG, BadSettings, StackSettings, read_settings
from minesweeper.storage.dynamo.client import error_code
from minesweeper.storage.dynamo.schema import EXPIRES, GAMES, PLAYERS, SCORES, TABLES, Table

# A large table can take hours.
_WAIT = {"Delay": 10, "MaxAttempts": 6 * 60 * 24}
_BACKUP_ATTEMPTS = 60


def restore(settings: StackSettings, moment: datetime, cloudformation: Any, dynamodb: Any) -> None:
    [stack] = cloudformation.describe_stacks(StackName=settings.stack_name)["Stacks"]
    outputs = {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}
    tables = [table for table in TABLES if _existed(table, outputs, moment, dynamodb)]
    for table in tables:
        source, target = outputs[table.output], settings.restored_table_name(table)
        print(f"Restoring {source} as {target}")
        try:
            dynamodb.restore_table_to_point_in_time(
                SourceTableName=source, TargetTableName=target, RestoreDateTime=moment
            )
        except ClientError as error:
            if error_code(error) not in {"TableAlreadyExistsException", "TableInUseException"}:
                raise
    for table in tables:
        _apply_table_settings(dynamodb, table, settings)


def _existed(table: Table, outputs: dict[str, str], moment: datetime, dynamodb: Any) -> bool:
    """A table that a later upgrade added has nothing to restore, and the deploy makes it empty."""
    if table in (GAMES, PLAYERS, SCORES):
        return True
    name = outputs.get(table.output)
    if name and dynamodb.describe_table(TableName=name)["Table"]["CreationDateTime"] <= moment:
        return True
    print(f"The {table.name} table did not exist then, and will start empty")
    return False


def _apply_table_settings(dynamodb: Any, table: Table, settings: StackSettings) -> None:
    """A restore leaves these settings off, and an import does not apply them."""
    name = settings.restored_table_name(table)

    def when_active() -> dict[str, Any]:
        dynamodb.get_waiter("table_exists").wait(TableName=name, WaiterConfig=_WAIT)
        return dict(dynamodb.describe_table(TableName=name)["Table"])

    if not when_active().get("DeletionProtectionEnabled"):
        dynamodb.update_table(TableName=name, DeletionProtectionEnabled=True)
    if table.stream and not (when_active().get("StreamSpecification") or {}).get("StreamEnabled"):
        stream = {"StreamEnabled": True, "StreamViewType": table.stream}
        dynamodb.update_table(TableName=name, StreamSpecification=stream)
    tags = [{"Key": STAGE_TAG, "Value": settings.stage}]
    dynamodb.tag_resource(ResourceArn=when_active()["TableArn"], Tags=tags)
    expiry = dynamodb.describe_time_to_live(TableName=name)["TimeToLiveDescription"]
    if expiry["TimeToLiveStatus"] == "DISABLED":
        dynamodb.update_time_to_live(
            TableName=name, TimeToLiveSpecification={"Enabled": True, "AttributeName": EXPIRES}
        )
    _turn_on_backups(dynamodb, name)


def _turn_on_backups(dynamodb: Any, name: str | None) -> None:
    """A table can be active some minutes before it takes this setting."""
    wanted = {"PointInTimeRecoveryEnabled": True}
    for attempts_left in reversed(range(_BACKUP_ATTEMPTS)):
        try:
            dynamodb.update_continuous_backups(
                TableName=name, PointInTimeRecoverySpecification=wanted
            )
            return
        except ClientError as error:
            if error_code(error) != "ContinuousBackupsUnavailableException" or not attempts_left:
                raise
        time.sleep(_WAIT["Delay"])


def _parse_time(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if not moment or not moment.tzinfo:
        raise argparse.ArgumentTypeError("give a time with its zone, such as 2027-01-03T12:00:00Z")
    return moment.astimezone(UTC).replace(microsecond=0)


def main() -> None:
    parser = argparse.ArgumentParser("python -m infra.restore", description=__doc__.split("\n")[0])
    parser.add_argument("--stage", default=DEFAULT_STAGE)
    parser.add_argument("--at", type=_parse_time, required=True, help="within the last 35 days")
    given = parser.parse_args()
    label = f"{given.at:%Y%m%dT%H%M%S}"
    try:
        settings = read_settings({"stage": given.stage, "restored": label})
        restore(settings, given.at, boto3.client("cloudformation"), boto3.client("dynamodb"))
    except (BadSettings, BotoCoreError, ClientError) as error:
        sys.exit(f"Not restored: {error}")
    print(f'\nAdd "restored": "{label}" to stages.{given.stage} in cdk.json, and keep it. Then run')
    print(f"  npx cdk deploy -c stage={given.stage} --import-existing-resources")
    print(f"  minesweeper admin --stage {given.stage} rebuild")


if __name__ == "__main__":
    main()
