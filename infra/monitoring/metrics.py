"""The metrics that the alarms and the dashboard share."""

from __future__ import annotations

from aws_cdk import Duration
from aws_cdk import aws_cloudwatch as cloudwatch

from infra.api.http import HttpApi
from infra.api.socket import SocketApi
from infra.functions.worker import StreamWorker
from infra.settings import StackSettings
from infra.storage.tables import Tables
from minesweeper.storage.dynamo.schema import Table

NAMESPACE = "Minesweeper"
PERIOD = Duration.minutes(1)


def metric(
    namespace: str, name: str, statistic: str = "Sum", **dimensions: str
) -> cloudwatch.Metric:
    return cloudwatch.Metric(
        namespace=namespace,
        metric_name=name,
        statistic=statistic,
        dimensions_map=dimensions,
        period=PERIOD,
    )


def custom_metric(settings: StackSettings, name: str) -> cloudwatch.Metric:
    return metric(NAMESPACE, name, service=settings.service_name)


def http_metric(api: HttpApi, name: str, statistic: str = "Sum") -> cloudwatch.Metric:
    return metric("AWS/ApiGateway", name, statistic, ApiId=api.http.api_id)


def socket_metric(socket: SocketApi, name: str) -> cloudwatch.Metric:
    return metric("AWS/ApiGateway", name, ApiId=socket.api.ref)


def socket_errors(settings: StackSettings, socket: SocketApi) -> cloudwatch.MathExpression:
    """The gateway counts a reply with a 5xx status as a success, so the functions count those."""
    parts = {
        "gateway": socket_metric(socket, "ExecutionError"),
        "functions": socket_metric(socket, "IntegrationError"),
        "replies": custom_metric(settings, "SocketErrors"),
    }
    expression = f"SUM([{', '.join(parts)}])"
    return cloudwatch.MathExpression(
        expression=expression, using_metrics=parts, label="errors", period=PERIOD
    )


def gateway_throttles(settings: StackSettings) -> cloudwatch.Metric:
    """Counted from the access log: the gateway's own metrics lump them with every other 4xx."""
    return metric(f"{NAMESPACE}/{settings.stage}", "GatewayThrottles")


def lambda_throttles() -> cloudwatch.Metric:
    """For the whole account, as is the concurrency quota that causes them."""
    return metric("AWS/Lambda", "Throttles")


def table_throttles(tables: Tables, table: Table) -> cloudwatch.MathExpression:
    """A throttled index holds up its table's writes, but is counted apart."""
    places = {"table": {"TableName": tables[table].table_name}}
    if table.index:
        places["index"] = {**places["table"], "GlobalSecondaryIndexName": table.index.name}
    parts = {
        f"{table.name}_{place}_{kind.lower()}": metric(
            "AWS/DynamoDB", f"{kind}ThrottleEvents", **dimensions
        )
        for place, dimensions in places.items()
        for kind in ("Read", "Write")
    }
    return cloudwatch.MathExpression(
        expression=f"SUM([{', '.join(parts)}])",
        using_metrics=parts,
        label=table.name,
        period=PERIOD,
    )


def stream_lag(worker: StreamWorker) -> cloudwatch.Metric:
    return metric(
        "AWS/Lambda", "IteratorAge", "Maximum", FunctionName=worker.function.function_name
    )


def dead_letters(worker: StreamWorker) -> cloudwatch.Metric:
    return metric(
        "AWS/SQS",
        "ApproximateNumberOfMessagesVisible",
        "Maximum",
        QueueName=worker.dead_letters.queue_name,
    )
