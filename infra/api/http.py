"""The HTTP API: a function for each row of the route table."""

from __future__ import annotations

import json
from typing import Any

from aws_cdk import Duration
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_certificatemanager as acm
from aws_cdk import aws_lambda as lambda_
from aws_cdk.aws_apigatewayv2_authorizers import HttpJwtAuthorizer
from aws_cdk.aws_apigatewayv2_integrations import HttpLambdaIntegration
from constructs import Construct

from infra.api.accounts import Provider
from infra.api.throttles import own_rate
from infra.functions.function import log_group
from infra.functions.handlers import Handlers
from infra.nag import suppress_nag
from infra.settings import StackSettings
from minesweeper.api.http import cors
from minesweeper.api.route import Access, Route
from minesweeper.api.routes import ROUTES

TIMEOUT_SECONDS = 10
# No header, query string or body: any of them could hold a token.
ACCESS_LOG = {
    "time": "$context.requestTime",
    "request_id": "$context.requestId",
    "address": "$context.identity.sourceIp",
    "route": "$context.routeKey",
    "status": "$context.status",
    "latency_ms": "$context.responseLatency",
    "gateway_error": "$context.error.responseType",
    "lambda_status": "$context.integration.integrationStatus",
}


class Api(Construct):
    def __init__(
        self,
        scope: Construct,
        settings: StackSettings,
        handlers: Handlers,
        provider: Provider,
        web_origins: list[str],
    ) -> None:
        super().__init__(scope, "Api")
        self.http = gateway.HttpApi(
            self,
            "Http",
            api_name=settings.stack_name,
            create_default_stage=False,
            cors_preflight=_cors(settings, web_origins),
        )
        self.access_log = log_group(self, settings)
        self.functions: dict[str, lambda_.Function] = {}
        stage = self._add_stage(settings)
        for route in ROUTES:
            # A stage is refused if its settings name a route that does not exist yet.
            stage.node.add_dependency(self._add_route(route, handlers, provider))

        self.url = self.http.api_endpoint
        self.dns_target: str | None = None
        if settings.api_domain and settings.api_certificate:
            self.url = f"https://{settings.api_domain}"
            self.dns_target = self._add_domain(settings.api_domain, settings.api_certificate, stage)

    def _add_stage(self, settings: StackSettings) -> gateway.CfnStage:
        rates = {route.key: own_rate(route, settings) for route in ROUTES}
        return gateway.CfnStage(
            self,
            "Stage",
            api_id=self.http.api_id,
            stage_name="$default",
            auto_deploy=True,
            access_log_settings=gateway.CfnStage.AccessLogSettingsProperty(
                destination_arn=self.access_log.log_group_arn, format=json.dumps(ACCESS_LOG)
            ),
            default_route_settings=gateway.CfnStage.RouteSettingsProperty(
                throttling_rate_limit=settings.throttle,
                throttling_burst_limit=2 * settings.throttle,
            ),
            # CDK passes this map on untouched, so its keys are CloudFormation's.
            route_settings={
                key: {"ThrottlingRateLimit": rate, "ThrottlingBurstLimit": 2 * rate}
                for key, rate in rates.items()
                if rate is not None
            },
        )

    def _add_route(
        self, route: Route[Any], handlers: Handlers, provider: Provider
    ) -> gateway.HttpRoute:
        function = self.functions[route.name] = handlers.add(
            route.module,
            route.key,
            route.grants,
            seconds=TIMEOUT_SECONDS,
            needs_key=route.needs_key,
            environment=provider.variables if route.needs_sign_in else None,
        )
        authorizer = None
        if route.access is Access.ACCOUNT:
            authorizer = HttpJwtAuthorizer(
                "Account", provider.issuer, jwt_audience=[provider.client_id]
            )
        [added] = self.http.add_routes(
            path=route.path,
            methods=[gateway.HttpMethod[route.method]],
            integration=HttpLambdaIntegration("Handler", function),
            authorizer=authorizer,
        )
        if not authorizer:
            suppress_nag(
                added, "APIG4", "The route is public, or its handler checks the player's token."
            )
        return added

    def _add_domain(self, name: str, certificate: str, stage: gateway.CfnStage) -> str:
        domain = gateway.DomainName(
            self,
            "Domain",
            domain_name=name,
            certificate=acm.Certificate.from_certificate_arn(self, "Certificate", certificate),
            security_policy=gateway.SecurityPolicy.TLS_1_2,
        )
        gateway.CfnApiMapping(
            self, "Mapping", api_id=self.http.api_id, domain_name=domain.name, stage=stage.ref
        )
        return domain.regional_domain_name


def _cors(settings: StackSettings, web_origins: list[str]) -> gateway.CorsPreflightOptions:
    listed = list(dict.fromkeys([*web_origins, *settings.allowed_origins]))
    return gateway.CorsPreflightOptions(
        allow_origins=["*"] if settings.allows_any_origin else listed,
        allow_methods=[gateway.CorsHttpMethod[name] for name in cors.METHODS],
        allow_headers=cors.REQUEST_HEADERS,
        expose_headers=cors.EXPOSED_HEADERS,
        max_age=Duration.seconds(cors.MAX_AGE_SECONDS),
    )
