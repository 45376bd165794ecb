"""An upgrade must keep every resource that holds data, or whose name clients have stored.

released.json lists every resource of the default stage in releases 1.0 and 1.1: its logical id,
and the properties whose change makes CloudFormation replace it, refuse the update, or lose what it
holds. Add to that file; a change to what is there can lose the data of every existing deployment.
"""

import copy
import json
from pathlib import Path

import pytest

from minesweeper.api.streams.workers import WORKERS

pytestmark = pytest.mark.xdist_group("templates")
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())
STATEFUL = {
    "AWS::DynamoDB::Table": (
        "TableName",
        "KeySchema",
        "LocalSecondaryIndexes",
        "ImportSourceSpecification",
        # A new view type starts a new stream, and drops the records not yet read.
        "StreamSpecification",
    ),
    # A change to either way of giving the value overwrites the key.
    "AWS::SecretsManager::Secret": ("Name", "GenerateSecretString", "SecretString"),
    "AWS::Cognito::UserPool": (
        "AliasAttributes",
        "IssuerConfiguration",
        "Schema",
        "UsernameAttributes",
        "UsernameConfiguration",
    ),
    "AWS::Cognito::UserPoolClient": ("GenerateSecret", "UserPoolId"),
    "AWS::ApiGatewayV2::Api": ("ProtocolType",),
    # Browsers keep their guests under the site's host name.
    "AWS::CloudFront::Distribution": (),
}
FIXED = STATEFUL | {
    # A new route, stage or domain is made before the old one goes, and refused as a duplicate.
    "AWS::ApiGatewayV2::Route": ("ApiId", "RouteKey"),
    "AWS::ApiGatewayV2::Stage": ("ApiId", "StageName"),
    "AWS::Cognito::UserPoolDomain": ("Domain", "UserPoolId"),
    # A new mapping replays 24 hours of its stream, as one reader too many.
    "AWS::Lambda::EventSourceMapping": ("EventSourceArn", "FunctionName", "StartingPosition"),
    "AWS::SQS::Queue": ("FifoQueue", "QueueName"),
    # Routes are using these. Another function gets a new pair, which the routes then move to.
    "AWS::ApiGatewayV2::Integration": ("ApiId", "IntegrationUri"),
    "AWS::Lambda::Permission": ("FunctionName", "SourceArn"),
}
# These hold nothing that must last, so an upgrade may delete them.
DISPOSABLE = {
    # Retained, with its role: it only leaves the stack.
    "AWS::ApiGateway::Account",
    "AWS::ApiGatewayV2::Integration",
    "AWS::IAM::Role",
    "AWS::Lambda::Function",
    "AWS::Lambda::Permission",
    "AWS::Logs::LogGroup",
}
# An index or attribute may be added, but one that is there cannot be changed in place.
ONLY_GROW = ("AttributeDefinitions", "GlobalSecondaryIndexes")


def fixed(properties, key):
    """An index's maximum throughput can be changed in place."""
    entries = properties.get(key, ())
    return [{k: v for k, v in entry.items() if k != "OnDemandThroughput"} for entry in entries]


def losses(resources, released=RELEASED):
    for name, was in released.items():
        if name not in resources and was["Type"] in DISPOSABLE:
            continue
        if resources.get(name, {}).get("Type") != was["Type"]:
            yield f"{name} would be replaced: its logical id or type has changed"
            continue
        old, new = was.get("Properties", {}), resources[name].get("Properties", {})
        changed = [key for key in FIXED.get(was["Type"], ()) if old.get(key) != new.get(key)]
        changed += [k for k in ONLY_GROW for entry in old.get(k, ()) if entry not in fixed(new, k)]
        yield from (f"{name} cannot take a change to {key}" for key in changed)


def test_an_upgrade_replaces_nothing_that_was_released(prod):
    assert list(losses(prod.resources)) == []


def released_of(*kinds):
    return {name: was for name, was in RELEASED.items() if was["Type"] in kinds}


def test_every_resource_that_holds_data_is_on_record(prod):
    stateful = {name for name, r in prod.resources.items() if r["Type"] in STATEFUL}
    stateful -= {name for name in stateful if name.startswith("SpendingLedger")}
    assert stateful == released_of(*STATEFUL).keys()


@pytest.mark.parametrize(
    "name",
    [
        *("start", "reveal", "flag", "resume", "leaderboard", "moves", "match_moves", "analysis"),
        *(worker.name for worker in WORKERS),
    ],
)
def test_a_function_of_its_own_keeps_its_role_and_its_log(prod, name):
    function = prod.function(name)
    role, log = function["Role"]["Fn::GetAtt"][0], function["LoggingConfig"]["LogGroup"]["Ref"]
    assert {prod.function_id(name), role, log} <= RELEASED.keys()


def test_turning_settings_on_replaces_nothing_but_the_tables_that_a_restore_swaps(branded):
    released = released_of(*STATEFUL, "AWS::ApiGatewayV2::Route")
    assert {loss.split()[0] for loss in losses(branded.resources, released)} == {
        name for name in RELEASED if name.startswith("Tables")
    }


@pytest.mark.parametrize("kind", sorted(FIXED.keys() - DISPOSABLE))
def test_the_guard_notices_a_renamed_construct(prod, kind):
    name = min(released_of(kind))
    resources = dict(prod.resources)
    resources["Renamed"] = resources.pop(name)
    [loss] = losses(resources)
    assert loss.startswith(f"{name} would be replaced")


@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [
        ("DynamoDB::Table", "KeySchema", [{"AttributeName": "id", "KeyType": "HASH"}]),
        ("DynamoDB::Table", "TableName", "games"),
        ("DynamoDB::Table", "GlobalSecondaryIndexes", []),
        ("SecretsManager::Secret", "GenerateSecretString", {"PasswordLength": 128}),
        ("Cognito::UserPool", "UsernameAttributes", ["phone_number"]),
        ("ApiGatewayV2::Route", "RouteKey", "GET /v1/other"),
        ("ApiGatewayV2::Integration", "IntegrationUri", "another function"),
        ("Lambda::EventSourceMapping", "StartingPosition", "LATEST"),
    ],
)
def test_the_guard_notices_a_fatal_change_of_property(prod, kind, key, value):
    resources = copy.deepcopy(prod.resources)
    name = min(prod.of_type(kind).keys() & RELEASED.keys())
    resources[name]["Properties"][key] = value
    assert list(losses(resources)) == [f"{name} cannot take a change to {key}"]
