"""The link from a gateway to a function, which all its routes on that gateway share."""

from __future__ import annotations

from aws_cdk import Aws
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.functions.function import construct_id


def execute_api_arn(api_id: str, path: str) -> str:
    return f"arn:{Aws.PARTITION}:execute-api:{Aws.REGION}:{Aws.ACCOUNT_ID}:{api_id}/{path}"


class LambdaIntegration(Construct):
    """CDK's own integrations do not wait for their permission, and add one for every route."""

    def __init__(
        self,
        scope: Construct,
        name: str,
        function: lambda_.Function,
        *,
        api_id: str,
        callers: str,
        uri: str,
        payload_version: str | None = None,
    ) -> None:
        """`callers` is a pattern for the stages and routes that may invoke the function."""
        super().__init__(scope, construct_id(name))
        permission = lambda_.CfnPermission(
            self,
            "Permission",
            action="lambda:InvokeFunction",
            function_name=function.function_arn,
            principal="apigateway.amazonaws.com",
            source_arn=execute_api_arn(api_id, callers),
        )
        integration = gateway.CfnIntegration(
            self,
            "Handler",
            api_id=api_id,
            integration_type="AWS_PROXY",
            integration_uri=uri,
            payload_format_version=payload_version,
        )
        # A route is live as soon as it has its target, and without the permission it answers 500.
        integration.node.add_dependency(permission)
        self.target = f"integrations/{integration.ref}"
