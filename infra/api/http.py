"""The HTTP API: a route for each row of the route table that has a path."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from aws_cdk import Duration
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_certificatemanager as acm
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.api.accounts import IdentityProvider
from infra.api.integration import LambdaIntegration
from infra.api.stage import add_stage, log_access
from infra.api.throttles import http_throttles
from infra.functions.function import log_group
from infra.nag import suppress_nag
from infra.settings import StackSettings
from minesweeper.api.functions import RouteFunction, function_of
from minesweeper.api.http import cors
from minesweeper.api.route import Access, Route
from minesweeper.api.routes import ROUTES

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


class HttpApi(Construct):
    def __init__(
        self,
        scope: Construct,
        settings: StackSettings,
        functions: Mapping[str, lambda_.Function],
        provider: IdentityProvider,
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
        self._authorizer = self._add_authorizer(provider)
        self.throttles = http_throttles(self.http.api_id, settings)
        self.stage = stage = add_stage(self, self.throttles)
        log_access(stage, self.access_log, ACCESS_LOG)
        used = {function.name: function for function in map(function_of, ROUTES)}
        targets = {name: self._integrate(used[name], functions[name]).target for name in used}
        for route in ROUTES:
            # A stage is refused if its settings name a route that does not exist yet.
            stage.node.add_dependency(self._add_route(route, targets[function_of(route).name]))

        self.url = self.http.api_endpoint
        self.dns_target: str | None = None
        if settings.api_domain and settings.api_certificate:
            self.url = f"https://{settings.api_domain}"
            self.dns_target = self._add_domain(settings.api_domain, settings.api_certificate, stage)

    def _add_authorizer(self, provider: IdentityProvider) -> gateway.CfnAuthorizer:
        return gateway.CfnAuthorizer(
            Construct(self.http, "Account"),
            "Resource",
            api_id=self.http.api_id,
            name="Account",
            authorizer_type="JWT",
            identity_source=["$request.header.Authorization"],
            jwt_configuration=gateway.CfnAuthorizer.JWTConfigurationProperty(
                issuer=provider.issuer, audience=[provider.client_id]
            ),
        )

    def _integrate(self, row: RouteFunction, function: lambda_.Function) -> LambdaIntegration:
        first = row.routes[0]
        return LambdaIntegration(
            self,
            row.name,
            function,
            api_id=self.http.api_id,
            callers=f"*/*{first.path}" if first.own_function else "*/*",
            uri=function.function_arn,
            payload_version="2.0",
        )

    def _add_route(self, route: Route[Any], target: str) -> gateway.CfnRoute:
        # These ids make the released logical id. With another, CloudFormation would create the
        # route while the old one exists, which the gateway refuses.
        scope = Construct(self.http, f"{route.method}{route.path}")
        needs_account = route.access is Access.ACCOUNT
        added = gateway.CfnRoute(
            scope,
            "Resource",
            api_id=self.http.api_id,
            route_key=route.key,
            target=target,
            authorization_type="JWT" if needs_account else "NONE",
            authorizer_id=self._authorizer.ref if needs_account else None,
        )
        if not needs_account:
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
