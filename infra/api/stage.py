"""A gateway's stage, with its throttles."""

from __future__ import annotations

import json
from collections.abc import Mapping

from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_logs as logs
from constructs import Construct

from minesweeper.storage.spending.stages import CLOSED, MARKER, Stage, throttle


def add_stage(scope: Construct, stage: Stage, data_trace: bool | None = None) -> gateway.CfnStage:
    default = throttle(stage.default_rate)
    return gateway.CfnStage(
        scope,
        "Stage",
        api_id=stage.api_id,
        stage_name=stage.name,
        auto_deploy=True,
        default_route_settings=gateway.CfnStage.RouteSettingsProperty(
            throttling_rate_limit=default["ThrottlingRateLimit"],
            throttling_burst_limit=default["ThrottlingBurstLimit"],
            data_trace_enabled=data_trace,
        ),
        # CDK passes this map on untouched, so its keys are CloudFormation's.
        route_settings={key: throttle(rate) for key, rate in stage.rates.items()},
    )


def keep_closed(scope: Construct) -> None:
    """With the guard's marker, so that it reopens these stages when that is due, even if this
    template is deployed much later or rolled back to."""
    for stage in scope.node.find_all():
        if isinstance(stage, gateway.CfnStage):
            stage.add_property_override("DefaultRouteSettings", throttle(0))
            stage.route_settings = {key: throttle(0) for key in stage.route_settings}
            stage.stage_variables = {MARKER: CLOSED}


def log_access(stage: gateway.CfnStage, group: logs.LogGroup, fields: Mapping[str, str]) -> None:
    stage.access_log_settings = gateway.CfnStage.AccessLogSettingsProperty(
        destination_arn=group.log_group_arn, format=json.dumps(fields)
    )
