"""A day's totals from CloudWatch."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from minesweeper.storage.dynamo.client import AwsClient


class Metric(NamedTuple):
    namespace: str
    name: str
    dimensions: Mapping[str, str]


class Total(NamedTuple):
    sum: float
    samples: float


def day_total(cloudwatch: AwsClient, metric: Metric, day: int) -> Total:
    """GetMetricData would take one call for all metrics, but it has no free tier."""
    midnight = datetime.fromtimestamp(0, UTC) + timedelta(days=day)
    request = {
        "Namespace": metric.namespace,
        "MetricName": metric.name,
        "Dimensions": [{"Name": name, "Value": it} for name, it in metric.dimensions.items()],
        "StartTime": midnight,
        "EndTime": midnight + timedelta(days=1),
        "Period": 3600,
        "Statistics": ["Sum", "SampleCount"],
    }
    hours = cloudwatch.call("get_metric_statistics", request).get("Datapoints", ())
    return Total(sum(hour["Sum"] for hour in hours), sum(hour["SampleCount"] for hour in hours))
