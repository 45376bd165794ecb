"""The alarms. docs/aws.md says what to do about each."""

from __future__ import annotations

from collections.abc import Sequence

from aws_cdk import Aws, Duration
from aws_cdk import aws_cloudwatch as cloudwatch
from aws_cdk import aws_iam as iam
from aws_cdk import aws_logs as logs
from aws_cdk import aws_sns as sns
from aws_cdk.aws_cloudwatch_actions import SnsAction
from aws_cdk.aws_sns_subscriptions import EmailSubscription
from constructs import Construct

from infra.api.http import HttpApi
from infra.api.socket import SocketApi
from infra.functions.worker import StreamWorker
from infra.monitoring import metrics
from infra.settings import StackSettings
from infra.storage.tables import Tables
from minesweeper.storage.dynamo.schema import TABLES


class Alarms(Construct):
    def __init__(
        self,
        scope: Construct,
        settings: StackSettings,
        api: HttpApi,
        socket: SocketApi,
        tables: Tables,
        workers: Sequence[StreamWorker],
    ) -> None:
        super().__init__(scope, "Alarms")
        self._prefix = settings.stack_name
        self.all: list[cloudwatch.Alarm] = []
        self.topic = self._add_topic(settings)

        throttled = metrics.gateway_throttles(settings)
        for access_log in (api.access_log, socket.access_log):
            access_log.add_metric_filter(
                "Throttled",
                filter_pattern=logs.FilterPattern.string_value("$.status", "=", "429"),
                metric_namespace=throttled.namespace,
                metric_name=throttled.metric_name,
            )
        errors = metrics.http_metric(api, "5xx")
        self._add("server-errors", "The API is answering with 5xx.", errors, 1, periods=2)
        hourly = metrics.http_metric(api, "Count").with_(period=Duration.hours(1))
        limit = settings.alarm_requests_per_hour
        self._add("request-volume", "Traffic is high, and so is the bill.", hourly, limit, 1, of=1)
        slow = metrics.http_metric(api, "Latency", "p90")
        self._add("latency", "One request in ten takes over a second.", slow, 1000, periods=5)
        self._add("gateway-throttles", "Requests are getting 429.", throttled, 1, periods=2)
        failures = metrics.socket_errors(settings, socket)
        self._add("socket-errors", "Messages on the socket are failing.", failures, 1, periods=2)
        # One watcher on a bad connection loses a few.
        lost = metrics.custom_metric(settings, "PushesLost")
        self._add("lost-pushes", "Watchers are missing pushes.", lost, 10, periods=2)
        messages = metrics.socket_metric(socket, "MessageCount").with_(period=Duration.hours(1))
        self._add("socket-volume", "The socket's traffic is high.", messages, limit, 1, of=1)
        refused = metrics.lambda_throttles()
        self._add("lambda-throttles", "The account is out of Lambda concurrency.", refused, 1, 2)
        self._add(
            "guard-silent",
            "The guard is failing or not running, so the daily limit may not hold.",
            metrics.custom_metric(settings, "EstimatedCents").with_(statistic="SampleCount"),
            threshold=1,
            periods=5,
            on_silence=True,
        )
        for table in TABLES:
            events = metrics.table_throttles(tables, table)
            self._add(f"{table.name}-throttles", "DynamoDB is throttling this table.", events, 1, 2)
        for worker in workers:
            lag, letters = metrics.stream_lag(worker), metrics.dead_letters(worker)
            self._add(f"{worker.name}-lag", "The stream is a minute behind.", lag, 60_000, 3)
            self._add(f"{worker.name}-dead-letters", "Records were given up on.", letters, 1, 1)

    def _add_topic(self, settings: StackSettings) -> sns.Topic:
        topic = sns.Topic(self, "Topic", enforce_ssl=True)
        # enforce_ssl replaces the default policy, which is what lets an alarm publish.
        topic.add_to_resource_policy(
            iam.PolicyStatement(
                principals=[iam.ServicePrincipal("cloudwatch.amazonaws.com")],
                actions=["sns:Publish"],
                resources=[topic.topic_arn],
                conditions={"StringEquals": {"aws:SourceAccount": Aws.ACCOUNT_ID}},
            )
        )
        if settings.alarm_email:
            topic.add_subscription(EmailSubscription(settings.alarm_email))
        return topic

    def _add(
        self,
        name: str,
        description: str,
        metric: cloudwatch.IMetric,
        threshold: int,
        periods: int,
        of: int = 5,
        *,
        on_silence: bool = False,
    ) -> None:
        """It fires when `periods` of the metric's last `of` reach the threshold, or with
        `on_silence` fall short of it."""
        comparison, missing = cloudwatch.ComparisonOperator, cloudwatch.TreatMissingData
        alarm = cloudwatch.Alarm(
            self,
            name,
            alarm_name=f"{self._prefix}-{name}",
            alarm_description=f"{description} See docs/aws.md.",
            metric=metric,
            threshold=threshold,
            evaluation_periods=of,
            datapoints_to_alarm=periods,
            comparison_operator=comparison.LESS_THAN_THRESHOLD if on_silence else None,
            treat_missing_data=missing.BREACHING if on_silence else missing.NOT_BREACHING,
        )
        alarm.add_alarm_action(SnsAction(self.topic))
        alarm.add_ok_action(SnsAction(self.topic))
        self.all.append(alarm)
