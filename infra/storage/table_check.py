"""Stops a deploy that would take a stage's tables from it, for any reason but a new restore.

The deployed stack's own template is the record, so the check holds on any operator's machine and
for a stage of any release.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from infra.settings import StackSettings
from infra.storage.restore_tags import read_restore
from minesweeper.storage.dynamo.schema import PLAYERS

# The construct that holds them, with which their logical ids begin.
_SCOPE = "Tables"
# CloudFormation makes a new, empty table when one of these changes.
_REPLACING = ("TableName", "KeySchema", "LocalSecondaryIndexes", "ImportSourceSpecification")

Tables = dict[str, dict[str, Any]]


class TablesWouldChange(Exception):
    """The message says what would be lost, and what to do."""


class DeployedTables(NamedTuple):
    tables: Tables
    """By logical id. Empty before a first deploy."""
    players_table: str = ""
    replaced_by_restore: str | None = None
    """The players table that the settings' finished restore was made from."""


def read_tables(
    settings: StackSettings, outputs: Mapping[str, str], client: Callable[[str], Any]
) -> DeployedTables:
    if not (players := outputs.get(PLAYERS.output)):
        return DeployedTables({})
    body = client("cloudformation").get_template(StackName=settings.stack_name)["TemplateBody"]
    restored = settings.restored_table_name(PLAYERS)
    is_new = restored not in (None, players)
    restore = read_restore(client("dynamodb"), restored) if restored and is_new else None
    return DeployedTables(tables_in(body), players, restore.replaces if restore else None)


def tables_in(template: Mapping[str, Any]) -> Tables:
    return {
        # Through JSON, so that botocore's ordered mappings and CDK's lists compare as plain data.
        name: json.loads(json.dumps({key: resource["Properties"].get(key) for key in _REPLACING}))
        for name, resource in template["Resources"].items()
        if resource["Type"] == "AWS::DynamoDB::Table" and name.startswith(_SCOPE)
    }


def check_tables(settings: StackSettings, deployed: DeployedTables, wanted: Tables) -> None:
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
