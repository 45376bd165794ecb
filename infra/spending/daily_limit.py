"""The guard, the count of sign-ups, and the table that they keep."""

from __future__ import annotations

from collections.abc import Sequence

from aws_cdk import Aws, Duration, RemovalPolicy, Stack
from aws_cdk import aws_cognito as cognito
from aws_cdk import aws_dynamodb as dynamodb
from aws_cdk import aws_events as events
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_sns as sns
from aws_cdk.aws_events_targets import LambdaFunction
from constructs import Construct

from infra.api.http import HttpApi
from infra.api.socket import SocketApi
from infra.functions.function import allow
from infra.functions.handlers import Handlers
from infra.functions.worker import StreamWorker
from infra.nag import suppress_nag
from infra.settings import StackSettings
from infra.spending import capacity
from infra.storage.tables import Tables
from minesweeper.service.spending.settings import GUARD_VARIABLE, SIGN_UPS_VARIABLE, GuardSettings
from minesweeper.storage.dynamo.schema import EXPIRES, TABLES
from minesweeper.storage.spending.ledger import LEDGER


class DailyLimit(Construct):
    def __init__(
        self,
        scope: Construct,
        settings: StackSettings,
        handlers: Handlers,
        tables: Tables,
        gateways: tuple[HttpApi, SocketApi],
        workers: Sequence[StreamWorker],
        pool: cognito.UserPool | None,
        topic: sns.Topic,
    ) -> None:
        super().__init__(scope, "Spending")
        self._ledger = self._add_ledger()
        functions = [worker.function for worker in workers]
        if pool:
            functions.append(self._count_sign_ups(settings, handlers, pool))
        api, socket = gateways
        told = GuardSettings(
            settings.stage,
            settings.daily_limit,
            api.throttles,
            socket.throttles,
            [(tables[t].table_name, t.index.name if t.index else None) for t in TABLES],
            [function.function_name for function in functions],
            self._ledger.table_name,
            topic.topic_arn,
        )
        self.guard = handlers.add(
            "guard",
            "spending.guard",
            "Closes the gateways at the daily limit",
            (),
            seconds=90,
            environment={GUARD_VARIABLE: told.to_json()},
            statements=[
                allow(["cloudwatch:GetMetricStatistics"], "*"),
                allow(["dynamodb:GetItem", "dynamodb:PutItem"], self._ledger.table_arn),
                allow(["sns:Publish"], topic.topic_arn),
                allow(["apigateway:GET", "apigateway:PATCH"], *_in_stages(told, "*")),
                allow(["apigateway:DELETE"], *_in_stages(told, "*/routesettings/*")),
            ],
        )
        # It must not name a route before that exists.
        self.guard.node.add_dependency(api.stage, socket.stage)
        self._excuse_wildcards(told)
        events.Rule(
            self,
            "EachMinute",
            schedule=events.Schedule.rate(Duration.minutes(1)),
            targets=[LambdaFunction(self.guard)],
        )

    def _add_ledger(self) -> dynamodb.Table:
        ledger = dynamodb.Table(
            self,
            "Ledger",
            partition_key=dynamodb.Attribute(
                name=LEDGER.partition.name, type=dynamodb.AttributeType.STRING
            ),
            billing_mode=dynamodb.BillingMode.PAY_PER_REQUEST,
            # Cognito takes 50 sign-ups a second, and only the guard comes on top.
            max_read_request_units=100,
            max_write_request_units=100,
            time_to_live_attribute=EXPIRES,
            removal_policy=RemovalPolicy.DESTROY,
        )
        suppress_nag(ledger, "DDB3", "It holds today's counts, which are worth nothing later.")
        return ledger

    def _count_sign_ups(
        self, settings: StackSettings, handlers: Handlers, pool: cognito.UserPool
    ) -> lambda_.Function:
        trigger = handlers.add(
            "pre_sign_up",
            "spending.pre_sign_up",
            "Refuses sign-ups beyond the day's count",
            (),
            # Cognito waits no longer.
            seconds=5,
            environment={
                LEDGER.variable: self._ledger.table_name,
                SIGN_UPS_VARIABLE: str(capacity.sign_ups(settings)),
            },
            statements=[allow(["dynamodb:UpdateItem"], self._ledger.table_arn)],
        )
        pool.add_trigger(cognito.UserPoolOperation.PRE_SIGN_UP, trigger)
        return trigger

    def _excuse_wildcards(self, told: GuardSettings) -> None:
        role = self.guard.role
        assert role
        suppress_nag(role, "IAM5[Resource::*]", "Reading metrics takes no narrower resource.")
        for stage in (told.http, told.socket):
            api = Stack.of(self).resolve(stage.api_id)["Ref"]
            stages = f"arn:<AWS::Partition>:apigateway:<AWS::Region>::/apis/<{api}>/stages"
            for path in ("*", "*/routesettings/*"):
                rule = f"IAM5[Resource::{stages}/{path}]"
                suppress_nag(role, rule, "The API has one stage, whose routes it throttles.")


def _in_stages(told: GuardSettings, path: str) -> list[str]:
    apis = f"arn:{Aws.PARTITION}:apigateway:{Aws.REGION}::/apis"
    return [f"{apis}/{stage.api_id}/stages/{path}" for stage in (told.http, told.socket)]
