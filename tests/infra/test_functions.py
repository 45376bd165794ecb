import json
from collections import Counter
from fnmatch import fnmatchcase

import pytest

from minesweeper.api.functions import ROUTE_FUNCTIONS
from minesweeper.api.route import Access
from minesweeper.api.routes import ALL_ROUTES, ROUTES
from minesweeper.api.streams.workers import RECORD, WORKERS
from minesweeper.storage.dynamo.schema import SCORES
from tests.support.infra.templates import as_list, text

pytestmark = pytest.mark.xdist_group("templates")
each_function = pytest.mark.parametrize(
    "handler", [*ROUTE_FUNCTIONS, *WORKERS], ids=lambda handler: handler.name
)
each_worker = pytest.mark.parametrize("worker", WORKERS, ids=lambda worker: worker.name)
WRITES = {"PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem"}


def rows_of(handler):
    return [handler] if handler in WORKERS else handler.routes


def mapping_of(template, worker):
    function = {"Ref": template.function_id(worker.name)}
    mappings = template.properties("Lambda::EventSourceMapping")
    [mapping] = [mapping for mapping in mappings if mapping["FunctionName"] == function]
    return mapping


@each_function
def test_a_function_holds_only_its_handlers_and_runs_on_the_layer(prod, handler):
    function = prod.function(rows_of(handler)[0].name)
    assert (function["Runtime"], function["Architectures"]) == ("python3.13", ["arm64"])
    assert function["Layers"] == [{"Ref": prod.id_of("Lambda::LayerVersion")}]
    assert function["Environment"]["Variables"]["POWERTOOLS_SERVICE_NAME"] == "minesweeper-prod"
    # A new account's whole quota can be too small to reserve any.
    assert "ReservedConcurrentExecutions" not in function
    asset = prod.asset(function["Code"])
    assert {path.relative_to(asset).as_posix() for path in asset.rglob("*.*")} == {
        "minesweeper_functions/__init__.py",
        f"minesweeper_functions/{handler.module.partition('.')[0]}/__init__.py",
        *(
            f"minesweeper_functions/{row.module.replace('.', '/')}.py"
            for row in (handler, *rows_of(handler))
        ),
    }


@each_function
def test_a_role_allows_what_its_rows_declare_and_no_more(prod, handler):
    function = prod.function(rows_of(handler)[0].name)
    log = f"<{function['LoggingConfig']['LogGroup']['Ref']}.Arn>"
    expected = {("logs:CreateLogStream", log), ("logs:PutLogEvents", log)}
    for grant in (grant for row in rows_of(handler) for grant in row.grants):
        index = f"/index/{grant.table.index.name}" if grant.on_index else ""
        arn = f"<{prod.table_id(grant.table)}.Arn>{index}"
        expected |= {(f"dynamodb:{action}", arn) for action in grant.actions}
    if handler in WORKERS:
        stream = f"<{prod.table_id(handler.source)}.StreamArn>"
        queue = text(mapping_of(prod, handler)["DestinationConfig"]["OnFailure"]["Destination"])
        reads = ("DescribeStream", "GetRecords", "GetShardIterator")
        sends = ("SendMessage", "GetQueueAttributes", "GetQueueUrl")
        expected |= {(f"dynamodb:{action}", stream) for action in reads}
        expected |= {(f"sqs:{action}", queue) for action in sends}
        expected.add(("dynamodb:ListStreams", "*"))
        if handler.pushes:
            api = prod.part(socket=True).id_of("ApiGatewayV2::Api")
            arn = f"arn:<AWS::Partition>:execute-api:<AWS::Region>:<AWS::AccountId>:<{api}>"
            expected.add(("execute-api:ManageConnections", f"{arn}/v1/POST/@connections/*"))
        if handler.deletes_users:
            pool = f"<{prod.id_of('Cognito::UserPool')}.Arn>"
            expected |= {("cognito-idp:AdminDeleteUser", pool), ("cognito-idp:ListUsers", pool)}
    elif any(route.needs_key for route in handler.routes):
        expected.add(("secretsmanager:GetSecretValue", prod.outputs["SigningSecret"]))
    assert prod.permissions(function) == expected


def test_a_public_costly_route_can_write_to_shares_alone(prod):
    role = prod.resources[prod.function("analysis")["Role"]["Fn::GetAtt"][0]]
    [policy] = role["Properties"]["Policies"]
    statements = policy["PolicyDocument"]["Statement"]
    [writing] = [it for it in statements if "dynamodb:UpdateItem" in it["Action"]]
    only_shares = {"ForAllValues:StringLike": {"dynamodb:LeadingKeys": ["share#*"]}}
    assert writing["Condition"] == only_shares


def test_the_functions_that_review_wins_and_the_admin_command_are_told_the_hold_times(prod):
    hold_times = {
        row.name: variables["HOLD_UNDER"]
        for row in (*ALL_ROUTES, *WORKERS)
        if "HOLD_UNDER" in (variables := prod.function(row.name)["Environment"]["Variables"])
    }
    assert set(hold_times.values()) == {"2,12,45"}
    assert {"reveal", "flag", "moves", "rate", "ladder", "profile", "rule"} <= hold_times.keys()
    assert not {"start", "match_moves", "record"} & hold_times.keys()
    assert prod.outputs["HoldUnder"] == "2,12,45"


def test_the_busiest_routes_have_functions_of_their_own(prod):
    routes_served = Counter(prod.function_id(route.name) for route in ALL_ROUTES)
    own = ("start", "reveal", "flag", "resume", "leaderboard", "moves", "match_moves", "analysis")
    assert [name for name in own if routes_served[prod.function_id(name)] > 1] == []


def test_at_most_two_functions_serve_a_match(prod):
    names = [r.name for r in ALL_ROUTES if r.subject == "matches" or "/v1/matches" in r.key]
    assert {"watch", "join_match", "match_moves"} <= set(names)
    assert len(set(map(prod.function_id, names))) <= 2


def test_the_moderators_function_serves_no_route_that_others_may_call(prod):
    moderators = {prod.function_id(r.name) for r in ALL_ROUTES if r.access is Access.MODERATOR}
    others = {prod.function_id(r.name) for r in ALL_ROUTES if r.access is not Access.MODERATOR}
    assert moderators
    assert moderators.isdisjoint(others)


def test_no_route_has_a_target_before_the_permission_to_invoke_it_exists(any_stage):
    """A route refers to its integration, so it waits for that, in an upgrade too."""
    routes = any_stage.properties("ApiGatewayV2::Route")
    assert len(routes) > len(ROUTES)
    for route in routes:
        integration = any_stage.integration_of(route)
        [permission] = [
            any_stage.resources[name]["Properties"]
            for name in integration.get("DependsOn", ())
            if name in any_stage.of_type("Lambda::Permission")
        ]
        assert text(permission["FunctionName"]) in text(integration["Properties"]["IntegrationUri"])
        assert permission["Principal"] == "apigateway.amazonaws.com"
        caller = f"{text(route['ApiId'])}/stage/{route['RouteKey'].replace(' ', '')}"
        assert fnmatchcase(caller, text(permission["SourceArn"]).rpartition("AccountId>:")[2])


def test_no_two_functions_share_a_role(prod):
    roles = [text(function["Role"]) for function in prod.properties("Lambda::Function")]
    assert len(set(roles)) == len(roles) == len(prod.part(socket=False).of_type("IAM::Role"))


def test_only_workers_and_moderators_routes_may_write_scores(prod):
    scores = f"<{prod.table_id(SCORES)}.Arn>"
    writes = {(f"dynamodb:{action}", scores) for action in WRITES}
    writers = {
        h.name for h in (*ROUTES, *WORKERS) if prod.permissions(prod.function(h.name)) & writes
    }
    moderators = {route.name for route in ROUTES if route.access is Access.MODERATOR}
    assert {"record", "sweep"} <= writers <= moderators | {worker.name for worker in WORKERS}


def test_no_stream_has_more_readers_than_a_shard_takes(prod):
    mappings = prod.properties("Lambda::EventSourceMapping")
    assert max(Counter(text(mapping["EventSourceArn"]) for mapping in mappings).values()) <= 2


def test_no_policy_allows_a_wildcard_action(any_stage):
    def statements(value):
        if isinstance(value, dict) and "Effect" in value:
            yield value
        elif isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                yield from statements(part)

    allowing = [s for s in statements(any_stage.resources) if s["Effect"] == "Allow"]
    assert len(allowing) > len(ROUTES)
    assert [action for s in allowing for action in as_list(s["Action"]) if "*" in action] == []


@each_worker
def test_a_worker_sees_filtered_records_and_gives_up_into_a_queue(prod, worker):
    mapping = mapping_of(prod, worker)
    assert text(mapping["EventSourceArn"]) == f"<{prod.table_id(worker.source)}.StreamArn>"
    patterns = [json.loads(entry["Pattern"]) for entry in mapping["FilterCriteria"]["Filters"]]
    assert patterns == list(worker.filters)
    assert mapping["StartingPosition"] == "TRIM_HORIZON"
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert mapping["BisectBatchOnFunctionError"]
    assert 0 < mapping["MaximumRetryAttempts"] <= 20
    assert 0 < mapping["MaximumRecordAgeInSeconds"] < 24 * 3600
    queue = prod.outputs[f"{worker.name.title()}DeadLetters"].strip("<>")
    assert text(mapping["DestinationConfig"]["OnFailure"]["Destination"]) == f"<{queue}.Arn>"


def test_wins_are_recorded_by_ten_writers_for_each_shard_of_the_stream(prod):
    assert mapping_of(prod, RECORD)["ParallelizationFactor"] == 10


def test_a_win_does_not_wait_for_a_batch_to_fill(prod):
    assert mapping_of(prod, RECORD).get("MaximumBatchingWindowInSeconds", 0) == 0


def test_the_layer_is_built_for_arm(prod):
    layer = prod.asset(prod.only("Lambda::LayerVersion")["Content"])
    compiled = list(layer.rglob("*.so"))
    assert compiled
    for path in compiled:
        assert path.name.endswith(("cpython-313-aarch64-linux-gnu.so", ".abi3.so"))
        # An abi3 name gives no architecture, so read it from the ELF header: 183 is AArch64.
        assert int.from_bytes(path.read_bytes()[18:20], "little") == 183, path.name
