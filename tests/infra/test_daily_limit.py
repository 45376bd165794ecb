import json
import re
import subprocess
from fnmatch import fnmatchcase

import pytest
from cfnlint.schema import PROVIDER_SCHEMA_MANAGER

from benchmarks.spending.aws import Aws
from infra.functions.layer_build import build_layer
from infra.paths import FUNCTIONS
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.spending.guard import Guard
from minesweeper.storage.dynamo.schema import TABLES
from tests.infra.test_monitoring import alarms, watched
from tests.support.infra.templates import text

pytestmark = pytest.mark.xdist_group("templates")
METHODS = {"get_stage": "GET", "update_stage": "PATCH", "delete_route_settings": "DELETE"}
# Real clients, whose requests are built in full and then answered here.
ON_THE_LAYER = """
import sys; sys.path[:0] = sys.argv[1:]
from types import SimpleNamespace
from minesweeper.storage.dynamo.client import _session
from minesweeper_functions.spending import guard, pre_sign_up

def answer(model, **_):
    print(model.name, file=sys.stderr)
    points = {"Datapoints": [{"Sum": 1e9, "SampleCount": 1}]}
    return SimpleNamespace(status_code=200), points if "Metric" in model.name else {}

_session().register("before-call", answer)
guard.handler({}, None)
pre_sign_up.handler({"triggerSource": "PreSignUp_SignUp"}, None)
"""


def variables(template, name):
    return {k: text(v) for k, v in template.function(name)["Environment"]["Variables"].items()}


def needed_for(service, operation, request):
    if service == "apigatewayv2":
        path = f"/apis/{request['ApiId']}/stages/{request['StageName']}"
        path += f"/routesettings/{request['RouteKey']}" if "RouteKey" in request else ""
        arn = f"arn:<AWS::Partition>:apigateway:<AWS::Region>::{path}"
        return f"apigateway:{METHODS[operation]}", arn
    table = request.get("TableName", "").replace(">", ".Arn>")
    return f"{service}:{operation.title().replace('_', '')}", table or request.get("TopicArn", "*")


def test_the_guards_role_allows_the_calls_that_it_makes_and_nothing_else(prod):
    told, aws = prod.guard_settings(), Aws(seed=0)
    for stage in (told.http, told.socket):
        aws.deploy(stage._replace(rates={**stage.rates, "deleted": 1}))
    guard = Guard(told, aws.clients, aws.clock)
    assert guard.close_by_hand().errors == guard.reopen_by_hand(1).errors == []
    needed = {needed_for(*call) for call in aws.calls}
    allowed = {it for it in prod.permissions(prod.function("guard")) if "logs:" not in it[0]}
    uses = {(n, a) for n in needed for a in allowed if n[0] == a[0] and fnmatchcase(n[1], a[1])}
    assert ({n for n, _ in uses}, {a for _, a in uses}) == (needed, allowed)
    assert [action for action, on in allowed if on == "*"] == ["cloudwatch:GetMetricStatistics"]


def test_the_guard_and_the_trigger_run_from_the_built_layer(prod):
    layer = build_layer()
    environment = variables(prod, "guard") | variables(prod, "pre_sign_up")
    environment = {name: re.sub("[<>]", "", value) for name, value in environment.items()}
    environment |= {"AWS_ACCESS_KEY_ID": "none", "AWS_SECRET_ACCESS_KEY": "none"}
    environment |= {"AWS_DEFAULT_REGION": "us-east-1", "AWS_ENDPOINT_URL": "http://127.0.0.1:9"}
    environment |= {"AWS_EC2_METADATA_DISABLED": "true"}
    command = [layer.python, "-I", "-S", "-B", "-c", ON_THE_LAYER, layer.path / "python", FUNCTIONS]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["closed"]
    assert done.stderr.split().count("UpdateStage") == 2
    assert {"Publish", "UpdateItem"} <= set(done.stderr.split())


def test_the_guard_reopens_to_just_what_is_deployed(any_stage):
    told = any_stage.guard_settings()
    for stage, socket in ((told.http, False), (told.socket, True)):
        part = any_stage.part(socket=socket)
        deployed = part.only("ApiGatewayV2::Stage")
        rates = {key: it["ThrottlingRateLimit"] for key, it in deployed["RouteSettings"].items()}
        default = deployed["DefaultRouteSettings"]["ThrottlingRateLimit"]
        assert stage == (text(deployed["ApiId"]), deployed["StageName"], default, rates)
        guard = any_stage.resources[any_stage.function_id("guard")]
        assert part.id_of("ApiGatewayV2::Stage") in guard["DependsOn"]


def test_the_guard_is_told_of_every_table_and_every_function_that_no_gateway_calls(prod):
    told = prod.guard_settings()
    assert told.tables == [[f"<{prod.table_id(t)}>", t.index.name] for t in TABLES]
    names = [*(worker.name for worker in WORKERS), "pre_sign_up"]
    assert told.functions == [f"<{prod.function_id(name)}>" for name in names]
    assert (told.daily_limit, told.topic) == (25, prod.outputs["AlarmTopic"])


def test_the_guards_environment_fits_lambdas_4_kb(branded):
    # The names that CloudFormation makes up take about 64 characters, and an API's id 10.
    named = re.sub("<[^>]*>", "x" * 70, json.dumps(variables(branded, "guard")).replace("\\", ""))
    assert len(named) < 4096


def test_the_guard_runs_each_minute_and_its_silence_is_an_alarm(prod):
    rule = prod.only("Events::Rule")
    assert (rule["ScheduleExpression"], rule["State"]) == ("rate(1 minute)", "ENABLED")
    assert [text(it["Arn"]) for it in rule["Targets"]] == [f"<{prod.function_id('guard')}.Arn>"]
    alarm = alarms(prod)["guard-silent"]
    service = {"service": variables(prod, "guard")["POWERTOOLS_SERVICE_NAME"]}
    assert watched(alarm) == ("Minesweeper", "EstimatedCents", service)
    assert (alarm["Statistic"], alarm["ComparisonOperator"], alarm["TreatMissingData"]) == (
        "SampleCount",
        "LessThanThreshold",
        "breaching",
    )


def test_the_user_pool_asks_the_trigger_before_each_sign_up(prod):
    trigger = f"<{prod.function_id('pre_sign_up')}.Arn>"
    assert text(prod.only("Cognito::UserPool")["LambdaConfig"]["PreSignUp"]) == trigger
    told = variables(prod, "pre_sign_up")
    assert (told["DAILY_SIGN_UPS"], told["LEDGER_TABLE"]) == ("100", prod.guard_settings().ledger)
    allowed = {it for it in prod.permissions(prod.function("pre_sign_up")) if "logs:" not in it[0]}
    assert allowed == {("dynamodb:UpdateItem", told["LEDGER_TABLE"].replace(">", ".Arn>"))}


def test_every_resource_that_takes_tags_has_its_stage(branded):
    untagged = set()
    for resource in branded.resources.values():
        if not (kind := resource["Type"]).startswith("AWS::"):
            continue
        schema = PROVIDER_SCHEMA_MANAGER.get_resource_schema("us-east-1", kind).schema
        for name in (name for name in schema["properties"] if name.endswith("Tags")):
            tags = resource.get("Properties", {}).get(name, {})
            tags = {it["Key"]: it["Value"] for it in tags} if isinstance(tags, list) else tags
            if tags.get("minesweeper:stage") != "live":
                untagged.add(kind)
    assert untagged == set()
