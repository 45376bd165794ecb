"""The DynamoDB tables, made from the schema."""

from __future__ import annotations

from aws_cdk import RemovalPolicy
from aws_cdk import aws_dynamodb as dynamodb
from constructs import Construct

from infra.settings import StackSettings
from infra.spending import capacity
from minesweeper.storage.dynamo import schema

_TYPES = {"S": dynamodb.AttributeType.STRING, "N": dynamodb.AttributeType.NUMBER}


def removal_policy(settings: StackSettings) -> RemovalPolicy:
    return RemovalPolicy.DESTROY if settings.disposable else RemovalPolicy.RETAIN


class Tables(Construct):
    def __init__(self, scope: Construct, settings: StackSettings) -> None:
        super().__init__(scope, "Tables")
        self._tables = {table.name: self._add(table, settings) for table in schema.TABLES}

    def __getitem__(self, table: schema.Table) -> dynamodb.Table:
        return self._tables[table.name]

    def _add(self, table: schema.Table, settings: StackSettings) -> dynamodb.Table:
        made = dynamodb.Table(
            self,
            # A restored table is a new resource, which CloudFormation imports by its name.
            table.name.title() + (settings.restored or ""),
            table_name=settings.restored_table_name(table),
            partition_key=_attribute(table.partition),
            sort_key=_attribute(table.sort) if table.sort else None,
            billing_mode=dynamodb.BillingMode.PAY_PER_REQUEST,
            max_read_request_units=capacity.read_units(settings),
            max_write_request_units=capacity.write_units(settings),
            time_to_live_attribute=schema.EXPIRES,
            stream=dynamodb.StreamViewType[table.stream] if table.stream else None,
            point_in_time_recovery_specification=dynamodb.PointInTimeRecoverySpecification(
                point_in_time_recovery_enabled=True
            ),
            deletion_protection=not settings.disposable,
            removal_policy=removal_policy(settings),
        )
        if index := table.index:
            made.add_global_secondary_index(
                index_name=index.name,
                partition_key=_attribute(index.partition),
                sort_key=_attribute(index.sort),
                projection_type=dynamodb.ProjectionType[
                    "INCLUDE" if index.projected else "KEYS_ONLY"
                ],
                non_key_attributes=list(index.projected) or None,
                max_read_request_units=capacity.read_units(settings),
                max_write_request_units=capacity.write_units(settings),
            )
        return made


def _attribute(attribute: schema.Attribute) -> dynamodb.Attribute:
    return dynamodb.Attribute(name=attribute.name, type=_TYPES[attribute.type])
