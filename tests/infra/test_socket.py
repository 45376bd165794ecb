import json
from collections import defaultdict

import pytest

from infra.settings import StackSettings
from minesweeper.api.routes import SOCKET_ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.settings import Settings
from tests.infra.test_monitoring import alarms, watched
from tests.support.infra.templates import Template, text

pytestmark = pytest.mark.xdist_group("templates")


@pytest.fixture
def socket(prod):
    return prod.part(socket=True)


def host(socket):
    return f"<{socket.id_of('ApiGatewayV2::Api')}>.execute-api.<AWS::Region>.<AWS::URLSuffix>"


def routes(socket):
    return {
        r["Properties"]["RouteKey"]: id_ for id_, r in socket.of_type("ApiGatewayV2::Route").items()
    }


def test_messages_are_routed_by_their_type(socket):
    api = socket.only("ApiGatewayV2::Api")
    assert (api["ProtocolType"], api["RouteSelectionExpression"]) == (
        "WEBSOCKET",
        "$request.body.type",
    )
    assert routes(socket).keys() == {
        *("reveal", "flag", "moves", "resume", "match_moves", "watch", "ping"),
        *("$default", "$connect", "$disconnect"),
    }


@pytest.mark.parametrize("key", SOCKET_ROUTES)
def test_a_message_invokes_its_rows_function_whose_reply_is_sent_back(prod, socket, key):
    route_id = routes(socket)[key]
    route = socket.resources[route_id]["Properties"]
    integration = socket.integration_of(route)
    function = f"<{prod.function_id(SOCKET_ROUTES[key].name)}.Arn>"
    assert text(integration["Properties"]["IntegrationUri"]).endswith(f"/{function}/invocations")
    [permission] = [
        p for p in socket.properties("Lambda::Permission") if text(p["FunctionName"]) == function
    ]
    assert text(permission["SourceArn"]).endswith(f":<{socket.id_of('ApiGatewayV2::Api')}>/*")
    responses = socket.properties("ApiGatewayV2::RouteResponse")
    keys = [it["RouteResponseKey"] for it in responses if it["RouteId"] == {"Ref": route_id}]
    expected = None if key in ("$connect", "$disconnect") else "$default"
    assert (keys or [None], route.get("RouteResponseSelectionExpression")) == ([expected], expected)
    assert route_id in socket.resources[socket.id_of("ApiGatewayV2::Stage")]["DependsOn"]


def test_config_tells_the_sockets_url_and_one_worker_is_told_where_to_push(prod, socket):
    def settings_of(name):
        variables = prod.function(name)["Environment"]["Variables"]
        return Settings.from_environment({key: text(value) for key, value in variables.items()})

    stage = socket.only("ApiGatewayV2::Stage")["StageName"]
    assert (
        settings_of("config").socket_url
        == prod.outputs["SocketUrl"]
        == f"wss://{host(socket)}/{stage}"
    )
    assert [worker.name for worker in WORKERS if settings_of(worker.name).pushes] == ["push"]
    variables = prod.function("push")["Environment"]["Variables"]
    assert f"https://{host(socket)}/{stage}" in map(text, variables.values())


def test_every_message_is_throttled_and_a_throttle_of_zero_closes_the_socket_too(socket, trial):
    def rates(template):
        stage = template.only("ApiGatewayV2::Stage")
        limits = {None: stage["DefaultRouteSettings"], **stage["RouteSettings"]}
        return {key: limit["ThrottlingRateLimit"] for key, limit in limits.items()}

    assert rates(socket).keys() == {None, *routes(socket)}
    assert {"moves": 200, "watch": 100, "$connect": 50}.items() <= rates(socket).items()
    assert set(rates(trial.part(socket=True)).values()) == {0}


def test_the_gateway_logs_nothing_that_a_caller_wrote(branded):
    stage = branded.part(socket=True).only("ApiGatewayV2::Stage")
    fields = json.loads(stage["AccessLogSettings"]["Format"])
    assert {value.removeprefix("$context.") for value in fields.values()} == {
        *("requestTime", "requestId", "connectionId", "identity.sourceIp", "eventType"),
        *("routeKey", "status", "integrationLatency"),
    }
    assert stage["DefaultRouteSettings"]["DataTraceEnabled"] is False


def test_by_default_nothing_that_the_region_shares_is_changed(prod, branded, trial):
    for template, logs in ((prod, False), (branded, True), (trial, False)):
        assert not template.of_type("ApiGateway::Account")
        stage = template.part(socket=True).only("ApiGatewayV2::Stage")
        assert ("AccessLogSettings" in stage) == logs


def test_the_regions_log_role_is_set_when_asked_for_before_the_stage_and_is_kept():
    from aws_cdk import App, Stack
    from aws_cdk import aws_lambda as lambda_

    from infra.api.socket import SocketApi

    stack = Stack(App(), "Only")
    any_function = lambda_.Function.from_function_name(stack, "Any", "any")
    functions = defaultdict(lambda: any_function)
    SocketApi(stack, StackSettings(set_gateway_log_role=True), functions)
    socket = Template(stack.node.root.synth().directory)
    stage = socket.resources[socket.id_of("ApiGatewayV2::Stage")]
    assert "AccessLogSettings" in stage["Properties"]
    assert socket.id_of("ApiGateway::Account") in stage["DependsOn"]
    account = socket.resources[socket.id_of("ApiGateway::Account")]
    assert socket.id_of("ApiGatewayV2::Api") in account["DependsOn"]
    role = socket.resources[socket.id_of("IAM::Role")]
    assert account["DeletionPolicy"] == role["DeletionPolicy"] == "Retain"


@pytest.mark.parametrize(
    ("given", "logs", "sets_role"),
    [
        ({}, False, False),
        ({"socket_access_log": True}, True, False),
        ({"set_gateway_log_role": True}, True, True),
        ({"set_gateway_log_role": False}, True, False),
        ({"set_gateway_log_role": False, "socket_access_log": False}, False, False),
        ({"set_gateway_log_role": True, "disposable": True}, False, False),
    ],
)
def test_the_sockets_log_and_the_regions_role_are_opt_in(given, logs, sets_role):
    settings = StackSettings(**given)
    assert (settings.logs_socket, settings.sets_log_role) == (logs, sets_role)


def test_the_sockets_errors_volume_and_throttles_raise_alarms(prod, socket):
    api = f"<{socket.id_of('ApiGatewayV2::Api')}>"
    assert watched(alarms(prod)["socket-volume"]) == (
        "AWS/ApiGateway",
        "MessageCount",
        {"ApiId": api},
    )
    parts = [it["MetricStat"]["Metric"] for it in alarms(prod)["socket-errors"]["Metrics"][1:]]
    assert {watched(part)[1] for part in parts} == {
        "ExecutionError",
        "IntegrationError",
        "SocketErrors",
    }
    [counted] = socket.only("Logs::MetricFilter")["MetricTransformations"]
    assert counted["MetricName"] == alarms(prod)["gateway-throttles"]["MetricName"]
