"""What `infra.restore` notes on a restored players table, once the table is ready for a deploy."""

from __future__ import annotations

from typing import Any, NamedTuple

from botocore.exceptions import ClientError

from minesweeper.storage.dynamo.client import error_code

_REPLACES = "minesweeper:replaces"
_CARRIED_UNTIL = "minesweeper:carried-until"


class Restore(NamedTuple):
    replaces: str
    """The name of the players table that it was made from."""
    carried_until: int
    """Erasures and sign-outs up to this instant have been carried over."""


def read_restore(dynamodb: Any, table_name: str) -> Restore | None:
    try:
        arn = _arn(dynamodb, table_name)
    except ClientError as error:
        if error_code(error) == "ResourceNotFoundException":
            return None
        raise
    pages = dynamodb.get_paginator("list_tags_of_resource").paginate(ResourceArn=arn)
    tags = {tag["Key"]: tag["Value"] for page in pages for tag in page.get("Tags", ())}
    return Restore(tags[_REPLACES], int(tags[_CARRIED_UNTIL])) if _REPLACES in tags else None


def write_restore(dynamodb: Any, table_name: str, restore: Restore) -> None:
    tags = {_REPLACES: restore.replaces, _CARRIED_UNTIL: str(restore.carried_until)}
    dynamodb.tag_resource(
        ResourceArn=_arn(dynamodb, table_name),
        Tags=[{"Key": key, "Value": value} for key, value in tags.items()],
    )


def _arn(dynamodb: Any, table_name: str) -> str:
    return str(dynamodb.describe_table(TableName=table_name)["Table"]["TableArn"])
