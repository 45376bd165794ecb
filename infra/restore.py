"""Restores a stage's tables to a moment in the past, as new tables for `cdk deploy` to import.

    python -m infra.restore --stage prod --at 2027-01-03T12:00:00Z

Before the deploy it changes nothing that the stage is using, and can be run again if it is cut
short. Run once more after the deploy, it carries over the last erasures and sign-outs.
"""

from __future__ import annotations

import argparse
import shlex
import sys
import time
from datetime import UTC, datetime
from typing import Any

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from infra.settings import DEFAULT_STAGE, STAGE_TAG, BadSettings, StackSettings, read_settings
from infra.storage.restore_tags import Restore, read_restore, write_restore
from minesweeper.service.backend import system_clock
from minesweeper.service.errors import Refusal
from minesweeper.service.personal_data.carry_over import Missing, carry_over
from minesweeper.storage.dynamo.client import BACKGROUND, AwsClient, default_clients, error_code
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.dynamo.schema import EXPIRES, GAMES, PLAYERS, SCORES, TABLES, Table
from minesweeper.storage.errors import NewerFormat, Unavailable

# A large table can take hours.
_WAIT = {"Delay": 10, "MaxAttempts": 6 * 60 * 24}
_BACKUP_ATTEMPTS = 60
# For `carried_until`: a further pass could bring back tokens that have been revoked since.
_FINISHED = -1


def restore(
    settings: StackSettings,
    moment: datetime,
    cloudformation: Any,
    dynamodb: Any,
    missing: Missing | None = None,
) -> bool:
    """True if the stage has yet to switch to the restored tables."""
    [stack] = cloudformation.describe_stacks(StackName=settings.stack_name)["Stacks"]
    outputs = {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}
    in_use, restored = outputs[PLAYERS.output], str(settings.restored_table_name(PLAYERS))
    earlier = read_restore(dynamodb, restored)
    if in_use == restored:
        if earlier and earlier.carried_until != _FINISHED:
            _carry_over(earlier.replaces, restored, missing, earlier.carried_until)
            write_restore(dynamodb, restored, earlier._replace(carried_until=_FINISHED))
        return False
    if earlier and earlier.replaces != in_use:
        raise Refusal(f"{restored} is left from an earlier restore. Choose another second.")
    _restore_tables(settings, moment, outputs, dynamodb)
    began = system_clock()
    _carry_over(in_use, restored, missing, None)
    write_restore(dynamodb, restored, Restore(in_use, began))
    return True


def _carry_over(replaced: str, restored: str, missing: Missing | None, since: int | None) -> None:
    print(carry_over(_players_in(replaced), _players_in(restored), missing, since))


def _players_in(table_name: str) -> Database:
    return Database(AwsClient("dynamodb", default_clients, BACKGROUND), {PLAYERS.name: table_name})


def _restore_tables(
    settings: StackSettings, moment: datetime, outputs: dict[str, str], dynamodb: Any
) -> None:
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
        _apply_table_settings(dynamodb, table, settings, outputs[table.output])


def _existed(table: Table, outputs: dict[str, str], moment: datetime, dynamodb: Any) -> bool:
    """A table that a later upgrade added has nothing to restore, and the deploy makes it empty."""
    if table in (GAMES, PLAYERS, SCORES):
        return True
    name = outputs.get(table.output)
    if name and dynamodb.describe_table(TableName=name)["Table"]["CreationDateTime"] <= moment:
        return True
    print(f"The {table.name} table did not exist then, and will start empty")
    return False


def _apply_table_settings(
    dynamodb: Any, table: Table, settings: StackSettings, source: str
) -> None:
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
    maximums = _maximums(dynamodb.describe_table(TableName=source)["Table"])
    has = _maximums(when_active())
    if lacking := {key: value for key, value in maximums.items() if has.get(key) != value}:
        dynamodb.update_table(TableName=name, **lacking)
    tags = [{"Key": STAGE_TAG, "Value": settings.stage}]
    dynamodb.tag_resource(ResourceArn=when_active()["TableArn"], Tags=tags)
    expiry = dynamodb.describe_time_to_live(TableName=name)["TimeToLiveDescription"]
    if expiry["TimeToLiveStatus"] == "DISABLED":
        dynamodb.update_time_to_live(
            TableName=name, TimeToLiveSpecification={"Enabled": True, "AttributeName": EXPIRES}
        )
    _turn_on_backups(dynamodb, name)


def _maximums(described: dict[str, Any]) -> dict[str, Any]:
    """Of a table's and its indexes' throughput, as UpdateTable takes them."""
    most = "OnDemandThroughput"
    on_indexes = [
        {"Update": {"IndexName": index["IndexName"], most: index[most]}}
        for index in described.get("GlobalSecondaryIndexes", ())
        if index.get(most)
    ]
    changes = {most: described.get(most), "GlobalSecondaryIndexUpdates": on_indexes}
    return {key: value for key, value in changes.items() if value}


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
    parser.add_argument(
        "--missing",
        type=Missing,
        choices=list(Missing),
        help="why players and tokens of that time are gone from the tables in use",
    )
    given = parser.parse_args()
    label = f"{given.at:%Y%m%dT%H%M%S}"
    try:
        settings = read_settings({"stage": given.stage, "restored": label})
        clients = boto3.client("cloudformation"), boto3.client("dynamodb")
        to_switch = restore(settings, given.at, *clients, given.missing)
    except (BadSettings, BotoCoreError, ClientError, NewerFormat, Refusal, Unavailable) as error:
        sys.exit(f"Not restored: {error}")
    if to_switch:
        print(f'\nAdd "restored": "{label}" to stages.{given.stage} in cdk.json. Then run')
        print(f"  npx cdk deploy -c stage={given.stage} --import-existing-resources")
        print(f"  {shlex.join([sys.executable, '-m', 'infra.restore', *sys.argv[1:]])}")
    else:
        print("\nThe stage runs on the restored tables. To finish, run")
    print(f"  minesweeper admin --stage {given.stage} rebuild")


if __name__ == "__main__":
    main()
