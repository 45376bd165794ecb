"""The tables, declared once for CDK and for the local server."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

# Every table's TTL attribute, in seconds since the Unix epoch.
EXPIRES = "x"
# The keys of most indexes: which sorted list an item is in, and its place there.
GROUP = "g"
ORDER = "o"


class Attribute(NamedTuple):
    name: str
    type: Literal["S", "N"] = "S"


class Index(NamedTuple):
    name: str
    partition: Attribute
    sort: Attribute
    projected: tuple[str, ...] = ()
    """Attributes besides the keys."""


@dataclass(frozen=True)
class Table:
    name: str
    partition: Attribute
    sort: Attribute | None = None
    index: Index | None = None
    stream: Literal["NEW_IMAGE", "NEW_AND_OLD_IMAGES"] | None = None

    @property
    def variable(self) -> str:
        """The environment variable that gives a function this table's deployed name."""
        return f"{self.name.upper()}_TABLE"

    @property
    def output(self) -> str:
        """The stack output that gives an operator's commands the same."""
        return f"{self.name.title()}Table"


# The index holds keys alone, and they change only at start and finish: a move never writes it.
GAMES = Table(
    "games",
    Attribute("i"),
    index=Index("by_player", Attribute("p"), Attribute("c", "N")),
    stream="NEW_IMAGE",
)
# The index lists profiles by name, rulings by time and open reports by doubt.
PLAYERS = Table(
    "players",
    Attribute("pk"),
    Attribute("sk"),
    index=Index("listed", Attribute(GROUP), Attribute(ORDER)),
    stream="NEW_AND_OLD_IMAGES",
)
SCORES = Table(
    "scores",
    Attribute("pk"),
    Attribute("sk"),
    index=Index("by_time", Attribute(GROUP), Attribute(ORDER), projected=("f",)),
)
# The index lists ratings, and duels that wait for an opponent or a ruling: a move never writes it.
MATCHES = Table(
    "matches",
    Attribute("pk"),
    Attribute("sk"),
    index=Index("by_rating", Attribute(GROUP), Attribute(ORDER), projected=("f", "m")),
    stream="NEW_IMAGE",
)
TABLES = (GAMES, PLAYERS, SCORES, MATCHES)


def create_table_request(table: Table, deployed_name: str) -> dict[str, Any]:
    """The arguments of DynamoDB's CreateTable. The TTL takes a call of its own."""
    attributes = [table.partition, table.sort]
    request: dict[str, Any] = {
        "TableName": deployed_name,
        "BillingMode": "PAY_PER_REQUEST",
        "KeySchema": _key_schema(table.partition, table.sort),
    }
    if index := table.index:
        attributes += [index.partition, index.sort]
        request["GlobalSecondaryIndexes"] = [
            {
                "IndexName": index.name,
                "KeySchema": _key_schema(index.partition, index.sort),
                "Projection": (
                    {"ProjectionType": "INCLUDE", "NonKeyAttributes": list(index.projected)}
                    if index.projected
                    else {"ProjectionType": "KEYS_ONLY"}
                ),
            }
        ]
    if table.stream:
        request["StreamSpecification"] = {"StreamEnabled": True, "StreamViewType": table.stream}
    request["AttributeDefinitions"] = [
        {"AttributeName": attribute.name, "AttributeType": attribute.type}
        for attribute in attributes
        if attribute
    ]
    return request


def _key_schema(partition: Attribute, sort: Attribute | None) -> list[dict[str, str]]:
    keys = [{"AttributeName": partition.name, "KeyType": "HASH"}]
    return [*keys, {"AttributeName": sort.name, "KeyType": "RANGE"}] if sort else keys
