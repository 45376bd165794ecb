"""A Lambda function with a log group and a role of its own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from aws_cdk import Duration, RemovalPolicy
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_logs as logs
from constructs import Construct

from infra.functions.toolchain import LAMBDA_PYTHON
from infra.nag import suppress_nag
from infra.settings import StackSettings

RUNTIME = lambda_.Runtime(f"python{LAMBDA_PYTHON}", lambda_.RuntimeFamily.PYTHON)
# Lambda hands out CPU in step with memory. A move is so short that this costs little beside the
# gateway's charge.
MEMORY_MB = 1024


def log_group(scope: Construct, settings: StackSettings) -> logs.LogGroup:
    group = logs.LogGroup(scope, "Logs", removal_policy=RemovalPolicy.DESTROY)
    # CDK's RetentionDays cannot be made from a number.
    resource = group.node.default_child
    assert isinstance(resource, logs.CfnLogGroup)
    resource.retention_in_days = settings.log_retention_days
    return group


def construct_id(name: str) -> str:
    return name.title().replace("_", "")


def allow(actions: Iterable[str], *resources: str) -> iam.PolicyStatement:
    return iam.PolicyStatement(actions=list(actions), resources=list(resources))


class Function(Construct):
    """It may write its own log and do what `statements` allow, and nothing else."""

    def __init__(
        self,
        scope: Construct,
        name: str,
        settings: StackSettings,
        *,
        description: str,
        code: lambda_.Code,
        handler: str,
        seconds: int,
        statements: Sequence[iam.PolicyStatement],
        architecture: lambda_.Architecture = lambda_.Architecture.ARM_64,
        layers: Sequence[lambda_.ILayerVersion] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(scope, name)
        log = log_group(self, settings)
        writes_log = allow(["logs:CreateLogStream", "logs:PutLogEvents"], log.log_group_arn)
        role = iam.Role(
            self,
            "Role",
            assumed_by=iam.ServicePrincipal("lambda.amazonaws.com"),
            inline_policies={"own": iam.PolicyDocument(statements=[writes_log, *statements])},
        )
        self.function = lambda_.Function(
            self,
            "Function",
            description=description,
            runtime=RUNTIME,
            architecture=architecture,
            code=code,
            handler=handler,
            layers=list(layers),
            environment=environment,
            memory_size=MEMORY_MB,
            timeout=Duration.seconds(seconds),
            role=role,
            log_group=log,
        )
        suppress_nag(
            self.function, "L1", "The runtime is pinned: the layer's bytecode is made for it."
        )
