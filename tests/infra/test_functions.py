import json
from collections import Counter

import pytest

from minesweeper.api.route import Access
from minesweeper.api.routes import ROUTES, SOCKET_ROUTES
from minesweeper.api.streams.workers import RECORD, WORKERS
from minesweeper.storage.dynamo.schema import SCORES
from tests.support.infra.templates import as_list, text

pytestmark = pytest.mark.xdist_group("templates")
HANDLERS = {handler.name: handler for handler in (*ROUTES, *SOCKET_ROUTES.values(), *WORKERS)}
each_handler = pytest.mark.parametrize("handler", list(HANDLERS.values()), ids=lambda h: h.name)
each_worker = pytest.mark.parametrize("worker", WORKERS, ids=lambda worker: worker.name)
WRITES = {"PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem"}


def mapping_of(template, worker):
    function = {"Ref": template.function_id(worker.name)}
    mappings = template.properties("Lambda::EventSourceMapping")
    [mapping] = [mapping for mapping in mappings if mapping["FunctionName"] == function]
    return mapping


@each_handler
def test_a_function_holds_only_its_handler_and_runs_on_the_layer(prod, handler):
    function = prod.function(handler.name)
    assert (function["Runtime"], function["Architectures"]) == ("python3.13", ["arm64"])
    assert function["Layers"] == [{"Ref": prod.id_of("Lambda::LayerVersion")}]
    assert function["Environment"]["Variables"]["POWERTOOLS_SERVICE_NAME"] == "minesweeper-prod"
    # A new account's whole quota can be too small to reserve any.
    assert "ReservedConcurrentExecutions" not in function
    asset = prod.asset(function["Code"])
    assert {path.relative_to(asset).as_posix() for path in asset.rglob("*.*")} == {
        "minesweeper_functions/__init__.py",
        f"minesweeper_functions/{handler.name}.py",
    }


@each_handler
def test_a_role_allows_what_its_handler_declares_and_no_more(prod, handler):
    function = prod.function(handler.name)
    log = f"<{function['LoggingConfig']['LogGroup']['Ref']}.Arn>"
    expected = {("logs:CreateLogStream", log), ("logs:PutLogEvents", log)}
    for grant in handler.grants:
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
    elif handler.needs_key:
        expected.add(("secretsmanager:GetSecretValue", prod.outputs["SigningSecret"]))
    assert prod.permissions(function) == expected


def test_the_functions_that_review_wins_and_the_admin_command_are_told_the_hold_times(prod):
    told = [prod.function(name)["Environment"]["Variables"] for name in ("moves", "reveal")]
    assert {prod.outputs["HoldUnder"], *(each["HOLD_UNDER"] for each in told)} == {"2,12,45"}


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
def test_a_consumer_sees_filtered_records_and_gives_up_into_a_queue(prod, worker):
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


def test_a_win_does_not_wait_for_a_batch_to_fill(prod):
    assert mapping_of(prod, RECORD).get("MaximumBatchingWindowInSeconds", 0) == 0


def test_the_layer_is_built_for_arm(prod):
    layer = prod.asset(prod.only("Lambda::LayerVersion")["Content"])
    compiled = [path.name for path in layer.rglob("*.so")]
    assert compiled
    assert all(name.endswith("cpython-313-aarch64-linux-gnu.so") for name in compiled)
