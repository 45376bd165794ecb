"""The WebSocket API: a route for each row of the route table that names a message."""

from __future__ import annotations

from collections.abc import Mapping

from aws_cdk import Aws, RemovalPolicy, Stack
from aws_cdk import aws_apigateway as rest
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.api.integration import LambdaIntegration, execute_api_arn
from infra.api.stage import add_stage, log_access
from infra.api.throttles import socket_throttles
from infra.functions.function import allow, log_group
from infra.nag import suppress_nag
from infra.settings import StackSettings
from minesweeper.api.functions import function_of
from minesweeper.api.routes import SOCKET_ROUTES
from minesweeper.service.settings import PUSH_URL_VARIABLE

STAGE = "v1"
# Nothing of a message: it holds a token. Nor an error's text, which can quote the message.
ACCESS_LOG = {
    "time": "$context.requestTime",
    "request_id": "$context.requestId",
    "connection_id": "$context.connectionId",
    "address": "$context.identity.sourceIp",
    "event": "$context.eventType",
    "route": "$context.routeKey",
    "status": "$context.status",
    "latency_ms": "$context.integrationLatency",
}
_LOG_POLICY = "service-role/AmazonAPIGatewayPushToCloudWatchLogs"


class SocketApi(Construct):
    def __init__(
        self, scope: Construct, settings: StackSettings, functions: Mapping[str, lambda_.Function]
    ) -> None:
        """A route that both gateways have is served by one function, so both keep it warm."""
        super().__init__(scope, "Socket")
        self.api = gateway.CfnApi(
            self,
            "Api",
            name=f"{settings.stack_name}-socket",
            protocol_type="WEBSOCKET",
            route_selection_expression="$request.body.type",
        )
        self._host = f"{self.api.ref}.execute-api.{Aws.REGION}.{Aws.URL_SUFFIX}"
        self.origin = f"wss://{self._host}"
        self.url = f"{self.origin}/{STAGE}"
        self.access_log = log_group(self, settings)

        self.throttles = socket_throttles(self.api.ref, STAGE, settings)
        self.stage = stage = self._add_stage(settings)
        names = {key: function_of(route).name for key, route in SOCKET_ROUTES.items()}
        targets = {
            name: self._integrate(name, functions[name]).target
            for name in dict.fromkeys(names.values())
        }
        for key, name in names.items():
            # The stage deploys what exists, and is refused if its settings name a missing route.
            stage.node.add_dependency(self._add_route(key, targets[name]))

    def allow_pushes(self, function: lambda_.Function) -> None:
        function.add_environment(PUSH_URL_VARIABLE, f"https://{self._host}/{STAGE}")
        sockets = execute_api_arn(self.api.ref, f"{STAGE}/POST/@connections/*")
        function.add_to_role_policy(allow(["execute-api:ManageConnections"], sockets))
        assert function.role
        api = Stack.of(self).resolve(Stack.of(self).get_logical_id(self.api))
        arn = f"arn:<AWS::Partition>:execute-api:<AWS::Region>:<AWS::AccountId>:<{api}>"
        rule = f"IAM5[Resource::{arn}/{STAGE}/POST/@connections/*]"
        suppress_nag(function.role, rule, "It sends to any socket of this stage.")

    def _add_stage(self, settings: StackSettings) -> gateway.CfnStage:
        stage = add_stage(self, self.throttles, data_trace=False)
        if settings.logs_socket:
            log_access(stage, self.access_log, ACCESS_LOG)
        else:
            suppress_nag(stage, "APIG1", "Its log needs a role that the whole region shares.")
        if settings.sets_log_role:
            stage.node.add_dependency(self._set_log_role())
        return stage

    def _set_log_role(self) -> rest.CfnAccount:
        """Unlike an HTTP API, this one logs through a role that the whole region shares.

        So the role is AWS's usual one, and is kept: other APIs may have come to rely on it.
        """
        role = iam.Role(
            self,
            "LogRole",
            assumed_by=iam.ServicePrincipal("apigateway.amazonaws.com"),
            managed_policies=[iam.ManagedPolicy.from_aws_managed_policy_name(_LOG_POLICY)],
        )
        rule = f"IAM4[Policy::arn:<AWS::Partition>:iam::aws:policy/{_LOG_POLICY}]"
        suppress_nag(role, rule, "API Gateway demands this policy's permissions of the role.")
        account = rest.CfnAccount(self, "LogAccount", cloud_watch_role_arn=role.role_arn)
        role.apply_removal_policy(RemovalPolicy.RETAIN)
        account.apply_removal_policy(RemovalPolicy.RETAIN)
        # It fails in a region that has never had an API.
        account.node.add_dependency(self.api)
        return account

    def _integrate(self, name: str, function: lambda_.Function) -> LambdaIntegration:
        service = f"arn:{Aws.PARTITION}:apigateway:{Aws.REGION}:lambda:path/2015-03-31"
        uri = f"{service}/functions/{function.function_arn}/invocations"
        return LambdaIntegration(self, name, function, api_id=self.api.ref, callers="*", uri=uri)

    def _add_route(self, key: str, target: str) -> Construct:
        scope, answers = Construct(self, f"On {key}"), not SOCKET_ROUTES[key].is_socket_event
        route = gateway.CfnRoute(
            scope,
            "Route",
            api_id=self.api.ref,
            route_key=key,
            authorization_type="NONE",
            target=target,
            route_response_selection_expression="$default" if answers else None,
        )
        suppress_nag(route, "APIG4", "The message is public, or its handler checks its token.")
        if answers:
            # Without one, the function's reply never reaches the client.
            gateway.CfnRouteResponse(
                scope,
                "Reply",
                api_id=self.api.ref,
                route_id=route.ref,
                route_response_key="$default",
            )
        return scope
