"""One page that shows a stage's health and how much it is played."""

from __future__ import annotations

from collections.abc import Sequence

from aws_cdk import Aws
from aws_cdk import aws_cloudwatch as cloudwatch
from constructs import Construct

from infra.api.http import HttpApi
from infra.api.socket import SocketApi
from infra.functions.worker import StreamWorker
from infra.monitoring import metrics
from infra.monitoring.alarms import Alarms
from infra.settings import StackSettings
from infra.storage.tables import Tables
from minesweeper.storage.dynamo.schema import TABLES


class Dashboard(Construct):
    def __init__(
        self,
        scope: Construct,
        settings: StackSettings,
        api: HttpApi,
        socket: SocketApi,
        tables: Tables,
        workers: Sequence[StreamWorker],
        alarms: Alarms,
    ) -> None:
        super().__init__(scope, "Dashboard")

        def counts(*names: str) -> list[cloudwatch.Metric]:
            return [metrics.custom_metric(settings, name) for name in names]

        graphs: dict[str, Sequence[cloudwatch.IMetric]] = {
            f"Spent today (cents, of {100 * settings.daily_limit:,})": [
                metrics.custom_metric(settings, "EstimatedCents").with_(statistic="Maximum")
            ],
            "Moves": counts("Moves", "MatchMoves"),
            "Games": counts("GamesStarted", "GamesWon", "GamesLost"),
            "New guests": counts("GuestsCreated"),
            "Wins to review": counts("WinsFlagged", "WinsHeld"),
            "Requests": [metrics.http_metric(api, name) for name in ("Count", "4xx", "5xx")],
            "WebSocket": [
                *(metrics.socket_metric(socket, name) for name in ("ConnectCount", "MessageCount")),
                *counts("SocketErrors", "ExtraMessageUnits", "PushesLost"),
            ],
            "Latency (ms)": [metrics.http_metric(api, "Latency", p) for p in ("p50", "p90", "p99")],
            "Throttles": [
                metrics.gateway_throttles(settings).with_(label="gateway"),
                metrics.lambda_throttles().with_(label="Lambda (whole account)"),
                *(metrics.table_throttles(tables, table) for table in TABLES),
            ],
            "Stream lag (ms)": [metrics.stream_lag(w).with_(label=w.name) for w in workers],
            "Dead letters": [metrics.dead_letters(w).with_(label=w.name) for w in workers],
            "Write units": [
                tables[table].metric_consumed_write_capacity_units(label=table.name)
                for table in TABLES
            ],
        }
        # Dashboard names span regions.
        name = f"{settings.stack_name}-{Aws.REGION}"
        page = cloudwatch.Dashboard(self, "Page", dashboard_name=name)
        page.add_widgets(cloudwatch.AlarmStatusWidget(alarms=alarms.all, title="Alarms", width=24))
        page.add_widgets(
            *(cloudwatch.GraphWidget(title=t, left=lines, width=8) for t, lines in graphs.items())
        )
        console = f"https://console.aws.amazon.com/cloudwatch/home?region={Aws.REGION}"
        self.url = f"{console}#dashboards:name={name}"
