"""The production stack, with all that ministack needs changed in it. Nothing else differs."""

import os

from aws_cdk import App, CliCredentialsStackSynthesizer
from aws_cdk.aws_apigatewayv2 import CfnRouteResponse
from aws_cdk.aws_cloudwatch import CfnAlarm
from aws_cdk.aws_cognito import CfnManagedLoginBranding
from aws_cdk.aws_s3 import CfnBucketPolicy
from aws_cdk.aws_sns import CfnTopicPolicy
from aws_cdk.aws_sqs import CfnQueuePolicy

from infra.api.socket import STAGE
from infra.deployed import synth_checked
from infra.functions.layer_build import host_machine
from infra.settings import read_settings
from infra.stack import MinesweeperStack
from minesweeper.service.settings import PUSH_URL_VARIABLE

app = App()
settings = read_settings(app.node.get_all_context())
stack = MinesweeperStack(
    app,
    settings,
    # Its functions are processes on this computer.
    machine=host_machine(),
    # With roles enforced, it does not let the CLI take on the bootstrap roles.
    synthesizer=CliCredentialsStackSynthesizer(),
)
for part in stack.node.find_all():
    match part:
        # It does not know login styles; and these policies demand TLS, which it does not speak.
        case CfnManagedLoginBranding() | CfnBucketPolicy() | CfnQueuePolicy() | CfnTopicPolicy():
            part.node.scope.node.try_remove_child(part.node.id)
        # It refuses these, and sends a function's reply to the socket without one.
        case CfnRouteResponse():
            part.node.scope.node.try_remove_child(part.node.id)
        # It cannot add metrics up, but the dashboard names these alarms, so they must stay.
        case CfnAlarm() if part.metrics:
            part.metrics = None
            part.namespace, part.metric_name = "AWS/DynamoDB", "WriteThrottleEvents"
            part.statistic, part.period = "Sum", 60
# Its sockets take pushes at a path of its own, and not at AWS's host.
api_id = stack.node.find_child("Socket").api.ref
stack.node.find_child("Push").function.add_environment(
    PUSH_URL_VARIABLE, f"{os.environ['AWS_ENDPOINT_URL']}/_aws/execute-api/{api_id}/{STAGE}"
)
synth_checked(app, stack, settings, os.environ)
